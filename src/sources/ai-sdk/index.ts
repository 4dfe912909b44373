import { asArray, asObject, asObjects, type JsonObject } from "../../base/json.js";
import { anyRecord, type Face, RECORDS_ALL, type Source } from "../contract.js";
import { hasContent } from "../shared/content.js";
import { anyRun, type PlainRun, RUN_GRADES, runReader } from "../shared/runs.js";
import { readTraces } from "../shared/spans/index.js";
import { hasSpan, SPAN_INDEX_KEYS, spansBy } from "../shared/spans/telemetry/envelopes.js";
import { hasOnlyVercelSpans, vercelSpan } from "../shared/spans/telemetry/vercel.js";
import { TRACE_GRADES } from "../shared/spans/trace.js";
import { isUiMessage, MESSAGE_RUNS } from "./messages.js";
import { isStep, STEP_RUNS } from "./steps.js";
import { isToolPart } from "./ui.js";

const hasRole = ({ messages }: PlainRun, side: string): boolean => messages.some(({ role }) => role === side);

/** Calls in OpenAI's spelling belong to another format, whatever stands beside them. */
const isList = (run: PlainRun): boolean =>
  hasRole(run, "assistant") &&
  run.messages.every((message) => message.role && !message.tool_calls && (hasContent(message) || isUiMessage(message)));

/** Other libraries use the same names, and keep a call's result inside it. */
const isCall = (block: JsonObject): boolean =>
  block.type === "tool-call" &&
  Boolean(block.toolCallId && block.toolName) &&
  !("result" in block || "output" in block);

const hasOptions = (holder: JsonObject): boolean =>
  Boolean(holder.providerOptions ?? holder.experimental_providerMetadata);

const hasCalls = ({ messages }: PlainRun): boolean => messages.some(({ content }) => asObjects(content).some(isCall));

const hasProviderFields = (run: PlainRun): boolean =>
  hasRole(run, "user") &&
  run.messages.some((message) => hasOptions(message) || asObjects(message.content).some(hasOptions));

const isOwnPart = (part: JsonObject): boolean =>
  part.type === "step-start" || isToolPart(part) || asObject(part.toolInvocation).toolCallId !== undefined;

const hasOwnParts = ({ messages }: PlainRun): boolean =>
  messages.some(
    ({ parts, toolInvocations }) =>
      asObjects(parts).some(isOwnPart) || asObjects(toolInvocations).some(({ toolCallId }) => toolCallId),
  );

const hasTextParts = ({ id, role, parts }: JsonObject): boolean =>
  id !== undefined && role === "assistant" && asObjects(parts).some(({ type, text }) => type === "text" && text);

const LIST = {
  refines: ["openai", "anthropic"],
  capabilities: { ...RECORDS_ALL, usagePerReply: false },
  grades: RUN_GRADES,
  read: runReader(MESSAGE_RUNS),
};

const ui: Face = {
  id: "ui",
  title: { en: "a list of UI messages", zh: "界面消息列表" },
  indexKeys: ["parts", "toolInvocations", "messages"],
  signals: [
    {
      id: "parts",
      weight: 3,
      origin: "the SDK's own parts, or a user's messages and replies with an `id` and `text` parts, ai 4.3 to 7.1",
      test: anyRun(
        MESSAGE_RUNS,
        (run) => (hasOwnParts(run) || (run.messages.some(hasTextParts) && hasRole(run, "user"))) && isList(run),
      ),
    },
    {
      id: "steps-or-tools",
      weight: 2,
      origin: "`step-start`, a tool's part with `toolCallId` and `state`, or `toolInvocations`, ai 4.3 to 7.1",
      test: anyRun(MESSAGE_RUNS, (run) => hasOwnParts(run) && isList(run)),
    },
  ],
  ...LIST,
};

const messages: Face = {
  id: "messages",
  title: { en: "a list of model messages", zh: "模型消息列表" },
  indexKeys: ["role", "messages"],
  signals: [
    {
      id: "marks",
      weight: 3,
      origin: "`tool-call` blocks or `providerOptions` in a list of messages, ai 4.3 to 7.1",
      test: anyRun(MESSAGE_RUNS, (run) => (hasCalls(run) || hasProviderFields(run)) && isList(run)),
    },
    {
      id: "calls",
      weight: 2,
      origin: "`tool-call` blocks with `toolCallId` and `toolName`, ai 4.3 to 7.1",
      test: anyRun(MESSAGE_RUNS, (run) => hasCalls(run) && isList(run)),
    },
  ],
  ...LIST,
};

const STEP_MARKS = ["stepNumber", "stepType", "warnings", "response"];

const steps: Face = {
  id: "steps",
  title: { en: "the steps of a generation", zh: "一次生成的各个步骤" },
  indexKeys: ["finishReason", "steps"],
  signals: [
    {
      id: "step",
      weight: 3,
      origin: "`finishReason`, `usage` and the content of a step, with a mark such as `stepNumber`, ai 4.3 to 7.1",
      test: anyRun(
        STEP_RUNS,
        ({ messages: [first = {}] }) =>
          isStep(first) &&
          (STEP_MARKS.some((key) => key in first) || asObjects(first.content ?? first.toolCalls).some(isCall)),
      ),
    },
    {
      id: "response",
      weight: 2,
      origin: "a step's `response.messages`, ai 4.3 to 7.1",
      test: anyRun(
        STEP_RUNS,
        ({ messages: [first = {}] }) => isStep(first) && asArray(asObject(first.response).messages).length > 0,
      ),
    },
  ],
  capabilities: RECORDS_ALL,
  grades: RUN_GRADES,
  read: runReader(STEP_RUNS),
};

const spans: Face = {
  id: "spans",
  title: {
    en: "an export of OpenTelemetry spans with `ai.*` attributes",
    zh: "带 `ai.*` 属性的 OpenTelemetry span 导出文件",
  },
  indexKeys: SPAN_INDEX_KEYS,
  // A generic source yields to any other, so `otel` also has a veto for these.
  refines: ["otel"],
  signals: [
    {
      id: "span-envelope",
      weight: 1,
      origin: "spans with a trace id and a span id, as OTLP, Tempo, Jaeger and the SDKs write them",
      test: anyRecord((record) => hasSpan(record)),
    },
    {
      id: "operation",
      weight: 3,
      origin: "`ai.operationId` of a model call or a tool, with no span in the GenAI conventions, ai 4.3 to 7.1",
      test: hasOnlyVercelSpans,
    },
  ],
  capabilities: { ...RECORDS_ALL, signatures: false },
  grades: TRACE_GRADES,
  read: (file, context) => readTraces(file, context, spansBy(vercelSpan)),
};

export const aiSdk: Source = {
  id: "ai-sdk",
  name: "Vercel AI SDK",
  generic: true,
  faces: [ui, messages, steps, spans],
};
