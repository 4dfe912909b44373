import type { Wording } from "../../../base/languages.js";
import { defineCheck } from "../check.js";
import { unknownAt } from "../unknown-types.js";

/** Readers file a known block that lacks a field as `text:no-text`. */
const LACKS_FIELD = /:(no-\w+|missing)$/;

function describe(type: string): Wording {
  if (type === "(none)") return { en: "A content block has no type.", zh: "内容块缺少类型。" };
  if (LACKS_FIELD.test(type)) return { en: "A content block lacks a required field.", zh: "内容块缺少必需字段。" };
  return {
    en: "A content block is of a type that its source does not define.",
    zh: "内容块使用了其来源未定义的类型。",
  };
}

export const blockStructure = defineCheck({
  id: "block-structure",
  group: "structure",
  severity: "fatal",
  title: { en: "Block structure", zh: "内容块结构" },
  fault: { en: "Malformed content block", zh: "内容块结构有误" },
  about: {
    en: "A content block is of an unknown type or lacks a required field. The fields of a call are left to `tool-fields`.",
    zh: "内容块类型未知，或缺少必需字段。工具调用的字段由 `tool-fields` 检查。",
  },
  options: {},
  judge: ({ model }) => unknownAt("block", model.ledger, describe),
});
