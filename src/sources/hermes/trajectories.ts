// Saved trajectories and the output of a batch run, both in the ShareGPT form.
import { asName, asObject, asObjects, type JsonObject } from "../../base/json.js";
import { type Fate, MAPPED, REPEATED } from "../../builder/fate.js";
import { text } from "../../builder/parts.js";
import type { Result } from "../../builder/results.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { itemsOf, recordsOf } from "../../input/records.js";
import type { Loc } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { withMessageLists } from "../shared/runs.js";
import { sessionPerRecord } from "../shared/session-per-record.js";
import { readShareGpt, readTurns } from "../shared/sharegpt.js";
import { COMPACTED_AWAY } from "./conversation.js";
import { linkSubagents } from "./delegation.js";
import { addHarnessText } from "./harness-text.js";
import { headOf, keepAround } from "./kept.js";
import { outcomeOf, splitSummary } from "./marks.js";

function harness(thread: Thread, at: At, role: "user" | "assistant", value: string): boolean {
  const split = splitSummary(value);
  if (!split) return addHarnessText(thread, at, role, value);
  const head = headOf(thread);
  const details = { semantics: "summary", medium: "inline", summary: split.summary, lost: COMPACTED_AWAY } as const;
  keepAround(thread.compaction(at, details), head);
  if (split.rest && role === "user") thread.prompt(at, split.rest);
  else if (split.rest) thread.reply(at, { model: thread.model, parts: [text(split.rest)] });
  return true;
}

const ENVELOPE = /^\{"tool_call_id": "[^"]*", "name": "[^"]*", "content": (?=[[{])/;

/** Hermes parses a result that is JSON to save it, and Python writes it again as the tool did, spaces included. */
function outcome(content: string, written: string): Omit<Result, "content"> {
  const start = content === written ? undefined : ENVELOPE.exec(written)?.[0].length;
  return { ...outcomeOf(content), sentAs: start === undefined ? undefined : written.slice(start, -1) };
}

/** Notes what a row says beside its turns, around `read`. */
function readRow({ main }: SessionBuilder, row: JsonObject, read: (options: Options) => Fate): Fate {
  const { conversations: _, ...attributes } = row;
  main.model = asName(row.model ?? asObject(row.metadata).model);
  main.attributes = attributes;
  const fate = read({ model: main.model, harness, outcome });
  // The system turn is written when the run is saved. The prompt that was sent is not in the file.
  if (main.messages[0]?.role === "system") main.messages[0].sent = false;
  if (row.completed === true) main.turnEnd ??= "completed";
  main.awaitsEnd = row.completed === false;
  return fate;
}

type Options = NonNullable<Parameters<typeof readTurns>[2]>;

export const readBatch = sessionPerRecord((row, loc, session) => {
  const [index, time] = [asName(row.prompt_index), fromIso(asObject(row.metadata).timestamp)];
  // A batch's folder holds each row twice. Its number and its time tell it from another trial.
  if (index !== undefined && time !== undefined) session.id = `prompt-${index}`;
  session.facts.startedAt = time;
  const fate = readRow(session, row, (options) => readShareGpt(session, withMessageLists(row), loc, options));
  linkSubagents(session.main);
  return fate;
});

/** A saved row opens with a system turn and a prompt. */
const FIRST_PROMPT = 1;

const isSame = (a: JsonObject | undefined, b: JsonObject | undefined): boolean =>
  a?.from === b?.from && a?.value === b?.value;

/** After each turn Hermes saves the whole conversation, with the latest prompt in place of the first. */
function hasLatestPromptFirst(turns: readonly JsonObject[]): boolean {
  const first = turns[FIRST_PROMPT];
  return first?.from === "human" && turns.findLastIndex((turn) => isSame(turn, first)) > FIRST_PROMPT;
}

/** Where the new turns start, if `turns` goes on from `earlier`. Hermes leaves its own prompts out of the history. */
function endOfHistory(turns: readonly JsonObject[], earlier: readonly JsonObject[]): number | undefined {
  if (!hasLatestPromptFirst(turns) && !isSame(turns[FIRST_PROMPT], earlier[FIRST_PROMPT])) return undefined;
  let end = FIRST_PROMPT + 1;
  let endsAlike = false;
  for (const turn of earlier.slice(end)) {
    endsAlike = isSame(turn, turns[end]);
    if (endsAlike) end++;
  }
  return endsAlike && turns[end]?.from === "human" ? end : undefined;
}

function readFirstRow(session: SessionBuilder, row: JsonObject, loc: Loc, options: Options): Fate {
  let isFalse = hasLatestPromptFirst(asObjects(row.conversations));
  const withoutFalsePrompt: typeof harness = (thread, at, role, value) => {
    if (!isFalse) return harness(thread, at, role, value);
    isFalse = false;
    session.lose("Message", at.loc, {
      en: "Hermes saved the latest prompt in place of the first; its state.db has that",
      zh: "Hermes 用最后一次提问覆盖了第一次提问；它的 state.db 中还有原文",
    });
    return true;
  };
  return readShareGpt(session, row, loc, { ...options, harness: withoutFalsePrompt });
}

function readLaterRow(session: SessionBuilder, row: JsonObject, loc: Loc, start: number, options: Options): Fate {
  const turns = itemsOf(row.conversations, loc, "conversations");
  for (const turn of turns.slice(0, start)) session.account(turn.loc, REPEATED);
  readTurns(session, turns.slice(start), options);
  return MAPPED;
}

/** Rows that go on from each other are one run. */
export function* readTrajectories(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  let open: SessionBuilder | undefined;
  let earlier: JsonObject[] = [];
  function* close(): Generator<SessionBuilder, void> {
    if (!open) return;
    linkSubagents(open.main);
    yield open;
  }
  for (const record of recordsOf(file)) {
    const row = withMessageLists(asObject(record.value));
    const turns = asObjects(row.conversations);
    const start = endOfHistory(turns, earlier);
    earlier = turns;
    if (!open || start === undefined) {
      yield* close();
      open = context.session(record.loc);
    }
    const session = open;
    session.read([record], (_, loc) =>
      readRow(session, row, (options) =>
        start === undefined
          ? readFirstRow(session, row, loc, options)
          : readLaterRow(session, row, loc, start, options),
      ),
    );
  }
  yield* close();
}
