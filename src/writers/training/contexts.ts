// Which messages the model saw together.
import { isMadeUp } from "../../model/messages.js";
import type { ContextEpoch, Message, Trajectory } from "../../model/metamodel.js";
import type { NoteOmission } from "../writer.js";

export interface Context {
  readonly system: readonly Message[];
  /** The summary, what was kept, and then the epoch's own messages. */
  readonly messages: readonly Message[];
  /** Messages before this position are the work of an earlier epoch. */
  readonly firstSeq: number;
}

type Epoch = Pick<ContextEpoch, "baseline" | "baselineSeq" | "compaction" | "kept">;

/** A source that cannot record compactions has no epochs. */
const WHOLE_THREAD: readonly Epoch[] = [{ baseline: "start", baselineSeq: 0 }];

const isInContext = (message: Message): boolean => !message.abandoned && !isMadeUp(message);
const isSystem = ({ role, parts }: Message): boolean => role === "system" && parts.length > 0;

/** The system messages that come before any reply. */
function openingSystem(messages: readonly Message[]): Message[] {
  const firstReply = messages.findIndex(({ role }) => role === "assistant");
  return (firstReply < 0 ? messages : messages.slice(0, firstReply)).filter(isSystem);
}

/** Some agents record their system prompt only after the first reply. */
function systemPromptOf(messages: readonly Message[]): Message[] {
  const opening = openingSystem(messages);
  return opening.length > 0 ? opening : messages.filter(isSystem).slice(0, 1);
}

export function* contextsOf(trajectory: Trajectory, omit: NoteOmission): Generator<Context> {
  const { messages, contextEpochs, compactionRecords } = trajectory;
  const epochs = contextEpochs.length > 0 ? contextEpochs : WHOLE_THREAD;
  for (const message of messages) {
    if (!isInContext(message)) omit(message.abandoned ? "messages on abandoned branches" : "made-up replies");
  }
  for (const { semantics } of compactionRecords) if (semantics === "prune") omit("prunings of the context");
  const byId = new Map(messages.map((message) => [message.id, message]));
  const summaries = new Map(compactionRecords.map(({ id, summary }) => [id, summary]));
  const prompt = systemPromptOf(messages.filter(isInContext));
  for (const [index, { baseline, baselineSeq, compaction, kept = [] }] of epochs.entries()) {
    const summary = compaction === undefined ? undefined : summaries.get(compaction);
    if (baseline === "summary" && summary === undefined) omit("summaries that were not recorded");
    const carried = (summary === undefined ? kept : [summary, ...kept]).flatMap((id) => byId.get(id) ?? []);
    const own = messages.slice(baselineSeq, epochs[index + 1]?.baselineSeq).filter(isInContext);
    const system = new Set([...prompt, ...openingSystem(own)]);
    yield {
      system: [...system],
      messages: [...new Set([...carried.filter(isInContext), ...own])].filter((message) => !system.has(message)),
      firstSeq: baselineSeq,
    };
  }
}
