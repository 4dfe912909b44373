// The thirteen classes. This is their only declaration.
import type { JsonObject } from "../base/json.js";
import {
  choice,
  count,
  flag,
  type Instance,
  itemType,
  json,
  list,
  maybe,
  number,
  one,
  reference,
  type Struct,
  struct,
  text,
} from "./fields.js";
import {
  ACTIONS,
  DISCREPANCY,
  GRADES,
  LOC,
  OFFERED_TOOL,
  PRUNING,
  SIDE_CALL,
  STATED_AMOUNT,
  STATED_COST,
  TASK_OUTCOME,
  TEST_RESULTS,
  TURN_ENDS,
  USAGE,
} from "./values.js";

const id = text("Unique in the document.");
const inherited = maybe(flag("Copied from another session, and counted there."));
const attributes = maybe(
  json<JsonObject>("What the source says of this element beyond the model, under its own names. It decides no result."),
);
const durationMs = maybe(number("How long it took, where the source measured it."));

/** What every element has. */
const ELEMENT = {
  grade: maybe(choice(GRADES, "Present only where it differs from the face's default for the class.")),
  loc: one(LOC),
};

const PART = struct("Part", "One block of a message.", {
  id,
  partType: choice(["text", "reasoning", "tool_use", "tool_result", "file", "image"], "What the block is."),
  content: maybe(text("The text, never shortened. Empty reasoning was withheld by the provider.")),
  callId: maybe(text("The source's id of the call, which may recur. Where the format has none, the call's `id`.")),
  toolName: maybe(text("The tool that was called.")),
  arguments: maybe(json("The call's arguments. Absent where they were not recorded, or do not parse.")),
  rawArguments: maybe(text("The arguments as the model wrote them, where the source keeps them as text.")),
  rawArgumentsFrom: maybe(
    choice(["tool", "exporter"], "Who recorded that text, where it may not be what the model wrote."),
  ),
  inputSchema: maybe(json("The JSON Schema of this call's arguments, where the source records one with the call.")),
  malformed: maybe(flag("The model's arguments were not valid JSON.")),
  expectsResult: maybe(flag("False on a call that its source never answers, such as a final submit.")),
  actions: maybe(list(choice(ACTIONS, "What the call does. It and the next two are worked out for an export."))),
  edits: maybe(list(text("The files that the call edits, as it writes their paths."))),
  tests: maybe(choice(TEST_RESULTS, "What the summary of the call's test run says, where its result shows one.")),
  call: maybe(reference("Part", "The call that this result answers.")),
  isError: maybe(flag("The source's structured mark of failure. Absent if it has none; prose never sets it.")),
  failure: maybe(choice(["failed", "refused", "cancelled"], "Why a result is not a success.")),
  exitCode: maybe(number("A command's exit code.")),
  httpStatus: maybe(count("The HTTP status of a result.")),
  error: maybe(json("What the source says of a failure, apart from the content.")),
  quoted: maybe(
    flag("In a list of steps, a result that was a string. Without this mark, JSON text there was a value."),
  ),
  truncated: maybe(flag("The agent cut this output before the model saw it.")),
  inText: maybe(flag("The model wrote this call as text of its reply, and was sent the result as a user's message.")),
  byProvider: maybe(flag("The provider ran this call, so the rest of the reply came after its result.")),
  inexact: maybe(
    flag("The log lacks some of what the model wrote or was sent here, as where it keeps the screen's text."),
  ),
  sent: maybe(flag("False on a block that the model was never sent.")),
  sentAs: maybe(
    text(
      "The text that the model was sent or wrote, where that is not `content`. On a call in text, the reply's whole text.",
    ),
  ),
  prunings: maybe(list(one(PRUNING))),
  signature: maybe(text("The provider's signature, or encrypted form, of the reasoning.")),
  mediaType: maybe(text("The media type of an image or a file.")),
  byteSize: maybe(count("The size of an image or a file. Its bytes stay in the input.")),
  uri: maybe(text("The path or address of an image or a file.")),
  durationMs,
  attributes,
  ...ELEMENT,
});

const MESSAGE = struct("Message", "One utterance. The fragments of a streamed reply are one message.", {
  id,
  role: choice(["system", "user", "assistant", "tool"], "Results are in `tool` messages, whatever the source says."),
  seq: count("The position in its trajectory, from 0."),
  author: choice(["human", "model", "tool", "harness"], "`harness` wrote injected text and made-up replies."),
  purpose: maybe(
    choice(
      ["system-prompt", "task", "command", "summary", "interruption", "error"],
      "What a harness message is: the system prompt, which opens every request until the next one replaces it, a delegated task, the user's command to the agent program, a compaction's summary, or the notice of an interruption or a failed request.",
    ),
  ),
  speaker: maybe(text("The agent that wrote a reply, where several may take turns in one thread.")),
  model: maybe(text("The model's name, as recorded.")),
  effort: maybe(text("The reasoning effort that was asked for.")),
  usage: maybe(one(USAGE)),
  countedElsewhere: maybe(flag("What its usage lacks is in a `remainder` side call, or in another reply's usage.")),
  stopReason: maybe(choice(["end", "tool-use", "limit", "refusal", "error", "aborted"], "Why the reply ended.")),
  timestamp: maybe(text("ISO 8601. It has no `Z` where the source gives local time with no zone.")),
  durationMs,
  inherited,
  abandoned: maybe(flag("On a branch that was rewound: work that was done, and no training data.")),
  imported: maybe(flag("The agent program rewrote it from another agent's log.")),
  kept: maybe(
    flag("The log lacks the context that this reply answered: a compaction kept it, or a request only quotes it."),
  ),
  sent: maybe(flag("Whether it was part of the model's context. Where this is absent, all but made-up replies were.")),
  order: maybe(
    choice(["first", "last"], "It was sent before or after the user's and system's messages that stand beside it."),
  ),
  droppedAt: maybe(count("The first message whose request no longer held it, other than by a summary or a reset.")),
  offeredTools: maybe(list(one(OFFERED_TOOL, "Where they change, the tools that were offered from this reply on."))),
  derived: maybe(flag("Made from a field of the run, such as its goal or its final response, and no recorded step.")),
  modelCalls: maybe(count("How many model calls the reply stands for, where that is more than one.")),
  weight: maybe(number("The training weight that the input gives a reply. 0 keeps it out of training.")),
  stateBefore: maybe(json("The state of the environment before this step.")),
  stateAfter: maybe(json("The state of the environment after this step.")),
  attributes,
  ...ELEMENT,
  parts: list(one(PART)),
});

const TURN = struct("Turn", "From one prompt up to the next.", {
  id,
  firstSeq: count("Its first message."),
  lastSeq: count("Its last message."),
  steeringSignal: maybe(choice(["interrupt", "queued-prompt"], "How a person cut into it.")),
  inherited,
  ...ELEMENT,
});

const STEP = struct("Step", "One model call with its tool results.", {
  id,
  kind: choice(["reply", "action", "compaction"], "An `action` has calls."),
  source: choice(["recorded", "derived"], "Whether the file marks its steps."),
  turn: maybe(reference("Turn", "The turn that it lies in.")),
  messages: list(reference("Message", "The reply, then the messages that hold its results.")),
  inherited,
  ...ELEMENT,
});

const COMPACTION_RECORD = struct("CompactionRecord", "One shortening of the model's context.", {
  id,
  atSeq: count("The first message after it."),
  semantics: maybe(choice(["summary", "prune", "reset"], "What it did.")),
  medium: maybe(choice(["inline", "side-file", "new-session"], "Where its result is.")),
  trigger: maybe(choice(["manual", "auto"], "Who asked for it.")),
  summary: maybe(reference("Message", "The summary that stands for what was dropped.")),
  tokensBefore: maybe(count("The size of the context before.")),
  tokensAfter: maybe(count("The size of the context after.")),
  inherited,
  ...ELEMENT,
});

const CONTEXT_EPOCH = struct("ContextEpoch", "A stretch in which the model's context only grew.", {
  id,
  baseline: choice(["start", "summary", "reset"], "What the context starts from."),
  baselineSeq: count("Its first message."),
  compaction: maybe(reference("CompactionRecord", "The compaction that opened it.")),
  kept: maybe(list(reference("Message", "Earlier messages that stayed in the context, where the source names them."))),
  ...ELEMENT,
});

const SUBAGENT_LINK = struct("SubagentLink", "One start of a subagent.", {
  id,
  kind: choice(["foreground", "background", "delegated"], "`delegated` where the source does not say."),
  granularity: choice(["transcript", "result", "reference"], "How much of the subagent's work the input holds."),
  child: maybe(reference("Trajectory", "The subagent's thread.")),
  call: maybe(reference("Part", "The call that started it.")),
  inherited,
  ...ELEMENT,
});

const TRAJECTORY = struct("Trajectory", "One agent's thread. The first in a document is the main one.", {
  id,
  format: text("The source and face that it was read as."),
  auxiliary: maybe(flag("The agent program ran it for its own ends, such as to warm a cache. It is no conversation.")),
  turnEndReason: maybe(
    choice(
      TURN_ENDS,
      "How the last turn ended. `unfinished`: the log stops before the record that closes it. `continued`: another session of the input goes on with it.",
    ),
  ),
  usage: maybe(one(USAGE, "Its own work, side calls included: no subagents, and nothing inherited.")),
  sideCalls: maybe(list(one(SIDE_CALL))),
  discrepancies: maybe(list(one(DISCREPANCY))),
  finalResponse: maybe(text("The closing answer, where the source states it apart from the messages.")),
  initialState: maybe(json("The state of the environment at the start.")),
  finalState: maybe(json("The state of the environment at the end.")),
  statedLatency: maybe(one(STATED_AMOUNT, "The time that the source says it took, in milliseconds.")),
  statedCosts: maybe(list(one(STATED_COST, "On the main one: what the source says the session cost."))),
  attributes,
  ...ELEMENT,
  turns: list(one(TURN)),
  steps: list(one(STEP)),
  messages: list(one(MESSAGE)),
  compactionRecords: list(one(COMPACTION_RECORD)),
  contextEpochs: list(one(CONTEXT_EPOCH)),
  subagentLinks: list(one(SUBAGENT_LINK)),
});

const SESSION = struct("Session", "One conversation, as the agent program keeps it.", {
  id: text("The source's id."),
  lifecycle: maybe(choice(["new", "resumed", "forked"], "How it began.")),
  forkedFrom: maybe(text("The id of the session that it was copied from.")),
  startedAt: maybe(text("ISO 8601.")),
  title: maybe(text("Its name in the agent program.")),
  cwd: maybe(text("The working folder.")),
  benchmark: maybe(text("The domain, suite or data set within which `task` is unique, where the log names one.")),
  task: maybe(text("The benchmark's id of the task that it attempted.")),
  outcome: maybe(one(TASK_OUTCOME, "Absent where it is not known, which is no failure.")),
  trajectories: list(reference("Trajectory", "Its threads.")),
  ...ELEMENT,
});

const AGENT = struct("Agent", "Who works on a trajectory.", {
  id,
  origin: choice(["main", "subagent"], "Whether a person or another agent started it."),
  name: maybe(text("Its name or type in the source.")),
  model: maybe(text("The model that it was set to use, or else the one of its first reply.")),
  trajectories: list(reference("Trajectory", "Its threads.")),
  ...ELEMENT,
});

const TOOL = struct("Tool", "A tool that was offered or called.", {
  name: text("The name that calls use."),
  declared: maybe(flag("The input lists it as offered to the model.")),
  description: maybe(text("What the model was told of it.")),
  inputSchema: maybe(json("The JSON Schema of its arguments.")),
  ...ELEMENT,
});

const ANALYSIS_RECORD = struct("AnalysisRecord", "One finding.", {
  kind: text("The rule, check or dimension that gave it."),
  label: text("What was found."),
  evidenceGrade: choice(["hard_defect", "hard_event", "candidate"], "A proved fault, a certain fact, or a guess."),
  evidence: list(reference("Part", "The parts that show it.")),
  message: maybe(reference("Message", "The message that it points at.")),
  labelZh: maybe(text("The label in Chinese.")),
  severity: maybe(choice(["fatal", "warning"], "That of the quality check that gave it.")),
  more: maybe(count("How many further findings of its check are not listed.")),
  attributes,
  ...ELEMENT,
});

const ANALYSIS_REPORT = struct("AnalysisReport", "The findings of one analysis.", {
  id,
  kind: choice(["lint", "quality", "evaluation"], "Which analysis it was."),
  ...ELEMENT,
  records: list(one(ANALYSIS_RECORD)),
});

export const CLASSES = {
  Session: SESSION,
  Agent: AGENT,
  Tool: TOOL,
  Trajectory: TRAJECTORY,
  Turn: TURN,
  Step: STEP,
  Message: MESSAGE,
  Part: PART,
  CompactionRecord: COMPACTION_RECORD,
  ContextEpoch: CONTEXT_EPOCH,
  SubagentLink: SUBAGENT_LINK,
  AnalysisReport: ANALYSIS_REPORT,
  AnalysisRecord: ANALYSIS_RECORD,
} as const;

export type ClassName = keyof typeof CLASSES;
export const CLASS_NAMES = Object.keys(CLASSES) as ClassName[];

export type Session = Instance<typeof SESSION>;
export type Agent = Instance<typeof AGENT>;
export type Tool = Instance<typeof TOOL>;
export type Trajectory = Instance<typeof TRAJECTORY>;
export type Turn = Instance<typeof TURN>;
export type Step = Instance<typeof STEP>;
export type Message = Instance<typeof MESSAGE>;
export type Part = Instance<typeof PART>;
export type CompactionRecord = Instance<typeof COMPACTION_RECORD>;
export type ContextEpoch = Instance<typeof CONTEXT_EPOCH>;
export type SubagentLink = Instance<typeof SUBAGENT_LINK>;
export type AnalysisReport = Instance<typeof ANALYSIS_REPORT>;
export type AnalysisRecord = Instance<typeof ANALYSIS_RECORD>;

export function isClassName(name: string): name is ClassName {
  return Object.hasOwn(CLASSES, name);
}

export interface Edge {
  readonly field: string;
  readonly target: ClassName;
}

/** The fields of `parent` that hold elements (`struct`) or name them (`reference`). */
export function edgesOf(parent: Struct, kind: "struct" | "reference"): Edge[] {
  return Object.entries(parent.fields).flatMap(([field, { type }]) => {
    const item = itemType(type);
    if (item.kind !== kind) return [];
    const target = item.kind === "struct" ? item.struct.name : item.target;
    return isClassName(target) ? [{ field, target }] : [];
  });
}
