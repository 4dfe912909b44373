import { asObject, isObject } from "../../../base/json.js";
import type { Wording } from "../../../base/languages.js";
import type { Call, ThreadView } from "../../../model/run/thread.js";
import { callEvidence, isMalformed, schemaOf, takesText, wasCutShort } from "../call-arguments.js";
import type { Example, Gap, Rule, RuleContext } from "../rule.js";
import { validate } from "../schema.js";
import { type Breach, breachEvidence, describeBreaches } from "../schema-breaches.js";
import { NO_CALLS } from "../unchecked.js";
import { UNITS } from "../units.js";

const UNPARSED: Wording = { en: "the arguments do not parse (see R6)", zh: "参数无法解析（见 R6）" };
const UNRECORDED: Wording = { en: "the arguments were not recorded", zh: "参数没有记录" };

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
function reasonToDoubt(call: Call, breaches: readonly Breach[], thread: ThreadView): Wording | undefined {
  const { part, result } = call;
  if (part.rawArgumentsFrom === "tool")
    return { en: "Only the tool's own record holds these arguments.", zh: "这些参数只见于工具自己的记录。" };
  if (!result?.part.isError && precedesSchema(call, thread))
    return { en: "The schema was declared after this call.", zh: "该 schema 是在这次调用之后才声明的。" };
  if (part.rawArguments !== undefined || result?.part.isError) return undefined;
  const onlyExtras = breaches.every(({ keyword }) => /^(additional|unevaluated)Properties$/.test(keyword));
  return result && onlyExtras
    ? {
        en: "The call did not fail, so the agent program may have added these.",
        zh: "调用并未失败，这些字段可能是智能体程序添加的。",
      }
    : undefined;
}

/** Agents store `{}` for arguments that they could not read or never got. Only a rejection proves a fault. */
function isPlaceholder(call: Call, args: unknown): boolean {
  if (!isObject(args) || Object.keys(args).length > 0 || call.part.rawArguments?.trim()) return false;
  return wasCutShort(call) || call.result?.part.isError === false;
}

/** Whether the call could be judged. */
function checkCall(call: Call, thread: ThreadView, context: RuleContext): boolean {
  const skip = (gap: Gap, reason: Wording, cause?: string): false => {
    context.suppress(gap, reason, { steps: [call], evidence: { ...callEvidence(call), ...(cause && { cause }) } });
    return false;
  };
  const unrecorded = (reason: Wording): false => skip("not_recorded", reason, "arguments_unknown");
  const [schema, args] = [schemaOf(call), argumentsOf(call)];
  if (schema === undefined) return skip("needs_contract", { en: "the tool has no schema", zh: "该工具没有 schema" });
  if (args === undefined) return unrecorded(isMalformed(call) ? UNPARSED : UNRECORDED);
  // A list of steps is written by the user, and holds what was sent.
  const exact = thread.capabilities.listsSteps === true;
  if (!exact && takesText(call) && (typeof args === "string") !== (asObject(schema).type === "string"))
    return unrecorded({
      en: "the tool takes text, which the schema or the record wraps in an object",
      zh: "该工具接受文本，而 schema 或记录把它包装成了对象",
    });
  const { breaches, unchecked } = validate(schema, args);
  if (unchecked !== undefined)
    skip("needs_contract", { en: `the tool's schema ${unchecked.en}`, zh: `该工具的 schema ${unchecked.zh}` });
  if (breaches.length === 0) return unchecked === undefined;
  if (!exact && isPlaceholder(call, args))
    return unrecorded({
      en: "the empty arguments may stand for ones that were lost",
      zh: "空参数可能代表已丢失的参数",
    });
  const doubt = exact ? undefined : reasonToDoubt(call, breaches, thread);
  const [{ name }, described] = [call.tool, describeBreaches(breaches)];
  context.report({
    tier: doubt ? "candidate" : "hard_defect",
    summary: {
      en: `The call to ${name} breaks its schema: ${described.en}.${doubt ? ` ${doubt.en}` : ""}`,
      zh: `对“${name}”的调用不符合其 schema：${described.zh}。${doubt?.zh ?? ""}`,
    },
    steps: [call],
    evidence: { ...callEvidence(call), errors: breachEvidence(breaches) },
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
    if (calls.length === 0) context.suppress("not_applicable", NO_CALLS);
    else if (calls.every((call) => schemaOf(call) === undefined))
      context.suppress("needs_contract", {
        en: "no tool that was called has a schema",
        zh: "被调用的工具都没有 schema",
      });
    else for (const call of calls) if (checkCall(call, thread, context)) judged++;
    context.cover(UNITS.calls, judged, calls.length);
  },
};
