import { asObject, isObject } from "../../../base/json.js";
import type { Call, ThreadView } from "../../../model/run/thread.js";
import { callEvidence, isMalformed, schemaOf, takesText, wasCutShort } from "../call-arguments.js";
import type { Example, Gap, Rule, RuleContext } from "../rule.js";
import { type Breach, describeBreaches, validate } from "../schema.js";

function argumentsOf(call: Call): unknown {
  const { arguments: args, rawArguments, rawArgumentsFrom } = call.part;
  if (rawArgumentsFrom === "exporter" || isMalformed(call)) return undefined;
  if (!takesText(call) || typeof args === "string") return args;
  return rawArguments ?? args;
}

/** The model keeps a tool's last declaration, which an earlier call may never have seen. */
function precedesSchema({ tool, part, loc }: Call, { tools }: ThreadView): boolean {
  if (tool.spec?.schema !== undefined || part.inputSchema !== undefined) return false;
  const declared = tools.declaredAt(tool.name);
  return declared !== undefined && (declared.line ?? 0) > (loc.line ?? 0);
}

/** Why a breach in the record may not be one in what the model sent. */
function reasonToDoubt(call: Call, breaches: readonly Breach[], thread: ThreadView): string | undefined {
  const { part, result } = call;
  if (part.rawArgumentsFrom === "tool") return "Only the tool's own record holds these arguments.";
  if (!result?.part.isError && precedesSchema(call, thread)) return "The schema was declared after this call.";
  if (part.rawArguments !== undefined || result?.part.isError) return undefined;
  const onlyExtras = breaches.every(({ keyword }) => /^(additional|unevaluated)Properties$/.test(keyword));
  return result && onlyExtras ? "The call did not fail, so the agent program may have added these." : undefined;
}

/** Agents store `{}` for arguments that they could not read or never got. Only a rejection proves a fault. */
function isPlaceholder(call: Call, args: unknown): boolean {
  if (!isObject(args) || Object.keys(args).length > 0 || call.part.rawArguments?.trim()) return false;
  return wasCutShort(call) || call.result?.part.isError === false;
}

/** Whether the call could be judged. */
function checkCall(call: Call, thread: ThreadView, context: RuleContext): boolean {
  const skip = (gap: Gap, reason: string, cause?: string): false => {
    context.suppress(gap, reason, { steps: [call], evidence: { ...callEvidence(call), ...(cause && { cause }) } });
    return false;
  };
  const unrecorded = (reason: string): false => skip("not_recorded", reason, "arguments_unknown");
  const [schema, args] = [schemaOf(call), argumentsOf(call)];
  if (schema === undefined) return skip("needs_contract", "the tool has no schema");
  if (args === undefined)
    return unrecorded(isMalformed(call) ? "the arguments do not parse (see R6)" : "the arguments were not recorded");
  // A list of steps is written by the user, and holds what was sent.
  const exact = thread.capabilities.listsSteps === true;
  if (!exact && takesText(call) && (typeof args === "string") !== (asObject(schema).type === "string"))
    return unrecorded("the tool takes text, which the schema or the record wraps in an object");
  const { breaches, unchecked } = validate(schema, args);
  if (unchecked !== undefined) skip("needs_contract", `the tool's schema ${unchecked}`);
  if (breaches.length === 0) return unchecked === undefined;
  if (!exact && isPlaceholder(call, args)) return unrecorded("the empty arguments may stand for ones that were lost");
  const doubt = exact ? undefined : reasonToDoubt(call, breaches, thread);
  context.report({
    tier: doubt ? "candidate" : "hard_defect",
    summary: `The call to ${call.tool.name} breaks its schema: ${describeBreaches(breaches)}.${doubt ? ` ${doubt}` : ""}`,
    steps: [call],
    evidence: { ...callEvidence(call), errors: breaches },
    possibleFalsePositive: doubt !== undefined,
  });
  return true;
}

const booking = (seats: unknown): Example => ({
  steps: [{ type: "tool_call", call_id: "c1", name: "book_table", args: { seats } }],
  tools: { book_table: { schema: { type: "object", properties: { seats: { type: "integer" } } } } },
});

export const schemaViolation: Rule = {
  id: "R1",
  findingType: "schema_violation",
  title: { en: "Arguments break the tool's schema", zh: "参数不符合工具的 schema" },
  explanation: {
    en:
      "Validates each call against its tool's JSON Schema, from tools.json or else from the input. " +
      "Drafts 7, 2019-09 and 2020-12 are read; `format` is not tested, and a remote `$ref` is never fetched. " +
      "A breach that the agent program may have caused, by adding an argument, is only a candidate.",
    zh: "按工具的 JSON Schema 校验每次调用，schema 取自 tools.json，其次取自输入。支持 draft 7、2019-09 和 2020-12；不校验 `format`，也不获取远程的 `$ref`。如果不符之处可能是智能体程序自行添加参数造成的，则只算疑似问题。",
  },
  tiers: ["hard_defect", "candidate"],
  dimension: "tool_accuracy",
  provedByOneCall: true,
  examples: { wrong: booking("four"), right: booking(4) },
  check(thread, context) {
    const { calls } = thread;
    let judged = 0;
    if (calls.length === 0) context.suppress("not_applicable", "there are no tool calls");
    else if (calls.every((call) => schemaOf(call) === undefined))
      context.suppress("needs_contract", "no tool that was called has a schema");
    else for (const call of calls) if (checkCall(call, thread, context)) judged++;
    context.cover("tool calls", judged, calls.length);
  },
};
