// A case says what a run should have done.
import * as z from "zod";
import { among, amount, anObject, flag, listOf, mustBe, objectOf, rule, versionOne } from "../../base/shapes.js";
import { parseSettings } from "../../base/yaml-settings.js";

const text = z.string(mustBe({ en: "a text; put it in quotes", zh: "文本，请加上引号" })).regex(/\S/);

const CALL = objectOf({ tool: text, arguments: anObject.optional() });
export type CallPattern = z.infer<typeof CALL>;

const BUDGET = objectOf({
  cost: amount,
  currency: text,
  cost_basis: among(["stated", "estimated"]),
  tokens: amount,
  calls: amount,
  latency_ms: amount,
})
  .partial()
  .check(
    rule(
      ({ cost, currency }) =>
        cost !== undefined &&
        !currency && [
          { en: "needs a currency beside its cost. Add it.", zh: "设置了 cost，就必须同时设置 currency。请补上。" },
        ],
    ),
  );

const CASE = objectOf({
  schema_version: versionOne.optional(),
  id: text,
  version: text.optional(),
  goal: text.optional(),
  expected_calls: listOf(CALL).optional(),
  in_order: flag.optional(),
  forbidden_calls: listOf(CALL).optional(),
  final_state: anObject.optional(),
  final_response: objectOf({ equals: text, contains: listOf(text) })
    .partial()
    .optional(),
  budget: BUDGET.optional(),
});
export type Case = z.infer<typeof CASE>;

export const parseCase = (source: string): Case =>
  parseSettings(source, CASE, { en: "the case", zh: "用例" }, ["id", "version"]);
