import { defineCheck } from "../check.js";
import { unknownAt } from "../unknown-types.js";

export const validRoles = defineCheck({
  id: "valid-roles",
  group: "structure",
  severity: "fatal",
  title: { en: "Valid roles", zh: "角色合法" },
  fault: { en: "Invalid role", zh: "消息角色不合法" },
  about: {
    en: "A message has no role, or one that its source does not define.",
    zh: "消息缺少角色，或使用了其来源未定义的角色。",
  },
  options: {},
  judge: ({ model }) =>
    unknownAt("role", model.ledger, (type) =>
      type === "(none)"
        ? { en: "A message has no role.", zh: "消息缺少角色。" }
        : { en: "A message has a role that its source does not define.", zh: "消息使用了其来源未定义的角色。" },
    ),
});
