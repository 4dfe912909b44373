// Runs for the tests of a whole delivery. Each passes the standard preset by itself.
import { basename } from "node:path";
import { answer, ask, recordsIn, result } from "./qc-support.js";
import { jsonl } from "./support.js";

const THINKING = "The task is clear, so I will look at the files first and then make the smallest change.";

/** One turn. `mark` makes its replies differ from those of another trial. */
export function turn(task: string, mark = task.slice(0, 40)) {
  const call = (name: string, id: string) => [
    answer("", { thinking: THINKING, calls: [{ id, name, args: { path: `${mark}.md` } }] }),
    result(id, `The notes on ${mark}.`),
  ];
  const ids = ["a", "b"].map((each) => `call_${each}${task.length}`);
  return [
    ask(task),
    call("Read", ids[0]),
    call("Grep", ids[1]),
    answer(`That is done: ${mark}.`, { thinking: THINKING }),
  ];
}

/** A transcript whose ids and times all derive from `id`. */
export function transcript(id: number, ...turns: unknown[]) {
  const own = (text) => text && `${String(id).padStart(8, "0")}-7c1e-4d2a-9b3f-${text.padStart(12, "0")}`;
  const records = recordsIn("claude-code", turns.flat()).map((record, index) => ({
    ...record,
    sessionId: own("0"),
    uuid: own(record.uuid),
    parentUuid: own(record.parentUuid),
    timestamp: new Date(Date.UTC(2026, 2, 1, id, index)).toISOString(),
  }));
  return jsonl(records);
}

export const TASKS = [
  "Make the ferry timetable show the night crossings too.",
  "Why does the kiln's log stop at midnight on Sundays?",
  "Translate our beekeeping glossary into Portuguese, please.",
  "给果园的灌溉脚本加上按雨量暂停的功能。",
  "Remove every unused font from the museum's audio guide.",
];

/** The run of one of the tasks. */
export const run = (task: number, id = task + 1) => transcript(id, turn(TASKS[task]));

/** By file name: the ids of the checks that it failed. */
export const failuresOf = ({ results }) =>
  Object.fromEntries(
    results.map(({ input, checks }) => [
      basename(input),
      checks.flatMap(({ id, status }) => (status === "fail" ? id : [])).join(),
    ]),
  );
