// The messages of generation 2, which have a `type` and hold their own content.
import { asArray, asCount, asName, asObject, asObjects, asString, type JsonObject, lookUp } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, noise, unknown } from "../../builder/fate.js";
import { text } from "../../builder/parts.js";
import type { At, Thread } from "../../builder/thread.js";
import type { Message } from "../../model/metamodel.js";
import { within } from "../../model/values.js";
import { triggerOf } from "../shared/trigger.js";
import { attachmentOf } from "./blocks.js";
import { modelOf, ReplyDraft, type Start } from "./replies.js";
import type { Dialect } from "./stored.js";
import { usageOf } from "./usage.js";

export interface TypedContext {
  readonly thread: Thread;
  readonly dialect: Dialect;
  readonly version: string | undefined;
  readonly starts: Start[];
  /** The fate of a type that is not mapped. */
  readonly other: (type: unknown) => Fate;
  /** What the thread holds from the stored message with this id onwards. */
  messagesFrom(id: unknown): Message[] | undefined;
}

type Handler = (context: TypedContext, message: JsonObject, at: At) => Fate;

const user: Handler = ({ thread }, message, at) => {
  if (typeof message.text !== "string") return MALFORMED;
  thread.prompt(at, [text(message.text), ...asObjects(message.files).map(attachmentOf)]);
  return MAPPED;
};

const assistant: Handler = ({ thread, dialect, version, starts }, message, at) => {
  if (!Array.isArray(message.content)) return MALFORMED;
  const draft = new ReplyDraft();
  const fates = asArray(message.content).map(
    (block, index) =>
      draft.add(asObject(block), within(at.loc, "content", index)) ?? unknown(asObject(block).type, "block"),
  );
  // A migrated session keeps its old version, which says nothing of the replies that were added since.
  const migrated = asObject(message.time).streamed === undefined;
  const fate = draft.write(thread, at, message, usageOf(message, dialect, migrated ? version : undefined));
  for (const start of draft.starts) starts.push(start);
  return fates.find(({ kind }) => kind === "unknown" || kind === "damaged") ?? fate;
};

const compaction: Handler = ({ thread, dialect, messagesFrom }, message, at) => {
  thread.sideCall(at, "compaction", usageOf(message, dialect), modelOf(message));
  if ((message.status ?? "completed") !== "completed") return noise("unfinished-compaction");
  thread.compaction(at, {
    semantics: "summary",
    medium: "inline",
    trigger: triggerOf(message.reason),
    summary: asString(message.summary),
    tokensBefore: asCount(message.tokensBefore),
    tokensAfter: asCount(message.tokensAfter),
    kept: messagesFrom(message.keptFrom),
  });
  if (asName(message.recent)) thread.injected(at, [text(message.recent)]);
  return MAPPED;
};

const idle: Handler = ({ thread }, { outcome }, { abandoned }) => {
  const end = lookUp({ succeeded: "completed", failed: "error", interrupted: "interrupted" } as const, outcome);
  if (end === undefined) return unknown(outcome, "block");
  if (abandoned) return MAPPED;
  if (end === "interrupted") thread.interrupt();
  // A turn that ran into the output limit also counts as having succeeded.
  else if (end === "error" || thread.messages.at(-1)?.stopReason !== "limit") thread.turnEnd = end;
  return MAPPED;
};

const harnessText =
  (role: "system" | "injected"): Handler =>
  ({ thread }, message, at) => {
    if (typeof message.text !== "string") return MALFORMED;
    thread[role](at, message.text);
    return MAPPED;
  };

const shell: Handler = ({ thread }, { command, output }, at) => {
  if (typeof command !== "string") return MALFORMED;
  thread.injected(at, [text(command), text(asObject(output).output ?? output)], "command");
  return MAPPED;
};

const HANDLERS: Readonly<Record<string, Handler>> = {
  user,
  assistant,
  compaction,
  idle,
  shell,
  system: harnessText("system"),
  synthetic: harnessText("injected"),
  skill: harnessText("injected"),
};

export function readTyped(context: TypedContext, message: JsonObject, at: At): Fate {
  return lookUp(HANDLERS, message.type)?.(context, message, at) ?? context.other(message.type);
}
