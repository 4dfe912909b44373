import { asObject, asString, type JsonObject, lookUp } from "../../base/json.js";
import { type Fate, MALFORMED, MAPPED, unknown } from "../../builder/fate.js";
import { type Block, callsIn, markInexact, text, WITHHELD_REASONING } from "../../builder/parts.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import type { InputFile } from "../../input/file.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { Message } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { anthropicBlock, anthropicResult, contentBlocks, isResultBlock } from "../shared/anthropic.js";
import { hasContent } from "../shared/content.js";
import { linkByTask } from "../shared/delegations.js";
import { checkOpening } from "../shared/fragments.js";
import { LINE } from "./keys.js";
import { addPrompt } from "./prompt.js";

const WITHHELD = "[REDACTED]";
const TURN_ENDS = { success: "completed", error: "error", aborted: "interrupted" } as const;

/** Cursor ends a text with a mark where it left the reasoning out. The model never wrote that mark. */
function replyBlocks(block: JsonObject): Block[] {
  const said = block.type === "text" ? asString(block.text)?.trimEnd() : undefined;
  if (said !== WITHHELD && !said?.endsWith(`\n${WITHHELD}`)) return [anthropicBlock(block)];
  return [WITHHELD_REASONING, text(said.slice(0, -WITHHELD.length).trimEnd())];
}

/** Early files leave out the calls. A step without one would have ended the turn, so the next step shows the lack. */
function markIfCallsAreLost(previous: Message | undefined): void {
  if (previous?.role !== "assistant" || callsIn(previous.parts).length > 0) return;
  markInexact(previous);
}

function addRecord(thread: Thread, { role, message, type, status }: JsonObject, loc: Loc): Fate {
  if (type === "turn_ended") {
    thread.turnEnd = lookUp(TURN_ENDS, status);
    // A release that closed this turn closes the later ones too.
    thread.awaitsEnd = true;
    return thread.turnEnd ? MAPPED : unknown("turn_ended:status");
  }
  if (type !== undefined || role === undefined) return unknown(type);
  if (role !== "user" && role !== "assistant" && role !== "tool") return unknown(role, "role");
  if (!hasContent(asObject(message))) return MALFORMED;
  const blocks = contentBlocks(asObject(message).content);
  const said = blocks.filter((block) => !isResultBlock(block));
  if (role === "assistant") {
    if (!thread.turnEnd) markIfCallsAreLost(thread.messages.at(-1));
    thread.reply({ loc }, { parts: said.flatMap(replyBlocks) });
  }
  for (const block of blocks.filter(isResultBlock)) thread.result({ loc }, anthropicResult(block));
  if (role === "assistant" || said.length === 0) return MAPPED;
  if (role === "tool") return MALFORMED;
  const parts = said.map(anthropicBlock);
  const texts = parts.flatMap((part) => (part?.partType === "text" ? [part.content] : []));
  const attached = parts.filter((part) => part && part.partType !== "text");
  addPrompt(thread, loc, texts.join("\n"), attached);
  return MAPPED;
}

export function* readTranscript(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const session = context.session(firstLineOf(file));
  const fill = (thread: Thread, from: InputFile): Thread => {
    session.read(recordsOf(from), (record, loc) => addRecord(thread, record, loc), LINE);
    checkOpening(thread);
    return thread;
  };
  session.nameAfter(file.stem);
  if (context.kinship.parent !== undefined) session.lacksParent();
  fill(session.main, file);
  const children = context.children(file).map((child) => fill(session.subagent(firstLineOf(child.file)), child.file));
  linkByTask(session.main, children, "Task", "prompt");
  yield session;
}
