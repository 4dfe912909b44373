import { compareText } from "../../../base/collections.js";
import { asArray, asObject, canonicalJson, type JsonObject } from "../../../base/json.js";
import type { Wording } from "../../../base/languages.js";
import { joined } from "../../../base/words.js";
import { recordedSchemaOf } from "../call-arguments.js";
import type { Example, Rule } from "../rule.js";

const CHANGES = {
  added_in_run: { en: "added in run", zh: "运行时多出" },
  gone_from_run: { en: "gone from run", zh: "运行时缺少" },
  retyped: { en: "retyped", zh: "类型改变" },
  now_required: { en: "now required", zh: "变为必填" },
  no_longer_required: { en: "no longer required", zh: "不再必填" },
} as const satisfies Record<string, Wording>;

const without = (names: readonly string[], others: readonly string[]): string[] => {
  const excluded = new Set(others);
  return names.filter((name) => !excluded.has(name)).sort(compareText);
};
const namesOf = (schema: JsonObject): string[] => Object.keys(asObject(schema.properties));
const requiredOf = (schema: JsonObject): string[] => asArray(schema.required).map(String);

/** Equal for the same types in any order, and for a type alone or in a list. */
function typesOf(schema: unknown): string {
  return [asObject(schema).type].flat().map(canonicalJson).sort(compareText).join();
}

function driftOf(run: JsonObject, contract: JsonObject): JsonObject {
  const [live, declared] = [namesOf(run), namesOf(contract)];
  if (live.length === 0 || declared.length === 0) return {};
  const added = without(live, declared);
  const lists: Record<keyof typeof CHANGES, string[]> = {
    added_in_run: added,
    gone_from_run: without(declared, live),
    retyped: without(live, added).filter(
      (name) => typesOf(asObject(run.properties)[name]) !== typesOf(asObject(contract.properties)[name]),
    ),
    now_required: without(requiredOf(run), requiredOf(contract)),
    no_longer_required: without(requiredOf(contract), requiredOf(run)),
  };
  return {
    ...Object.fromEntries(Object.entries(lists).filter(([, names]) => names.length > 0)),
    ...(typesOf(run) !== typesOf(contract) && { type: { run: run.type ?? null, contract: contract.type ?? null } }),
  };
}

function describeDrift(drift: JsonObject): Wording {
  const changes = Object.entries(CHANGES).flatMap(([kind, { en, zh }]) => {
    const names = asArray(drift[kind]);
    return names.length > 0 ? { en: `${en}: ${names.join(", ")}`, zh: `${zh}：${names.join("、")}` } : [];
  });
  return joined(drift.type ? [...changes, { en: "its type", zh: "整体类型不同" }] : changes, { en: "; ", zh: "；" });
}

const ranWith = (type: string): Example => ({
  steps: [{ type: "tool_call", call_id: "c1", name: "get_room", args: {}, schema: { properties: { room: { type } } } }],
  tools: { get_room: { schema: { properties: { room: { type: "string" } } } } },
});

export const contractDrift: Rule = {
  id: "R11",
  findingType: "contract_drift",
  title: { en: "The tool's schema differs from tools.json", zh: "工具的 schema 与 tools.json 不一致" },
  explanation: {
    en:
      "Compares the schema that the input records for a tool with the one in tools.json: the names of properties, " +
      "their types, and which are required. A difference means that R1 tests calls against a stale schema. " +
      "Descriptions and order do not count.",
    zh: "比较输入中记录的工具 schema 与 tools.json 中的 schema：属性的名称、类型以及是否必填。不一致意味着 R1 在用过时的 schema 校验调用。描述和顺序不参与比较。",
  },
  tiers: ["hard_event"],
  examples: { wrong: ranWith("integer"), right: ranWith("string") },
  check({ calls }, context) {
    const drifted = new Set<string>();
    const lastCompared = new Map<string, unknown>();
    for (const call of calls) {
      const { name, spec } = call.tool;
      const live = recordedSchemaOf(call);
      if (!spec?.schema || call.message.inherited || drifted.has(name) || lastCompared.get(name) === live) continue;
      lastCompared.set(name, live);
      const drift = driftOf(asObject(live), asObject(spec.schema));
      if (Object.keys(drift).length === 0) continue;
      drifted.add(name);
      const { en, zh } = describeDrift(drift);
      context.report({
        tier: "hard_event",
        summary: {
          en: `The schema of ${name} differs from tools.json (${en}).`,
          zh: `“${name}”的 schema 与 tools.json 不一致（${zh}）。`,
        },
        steps: [call],
        evidence: { tool: name, drift },
      });
    }
  },
};
