// Records go missing, and files are joined.
import { test } from "vitest";
import { edited, mapTree, nodesOf } from "./log.js";
import { differenceOf, expectRightOrNotOk, INPUTS, outcomesOf, readLog, some, soundLog } from "./support.js";

const ID = /^(uuid|id|span_?id)$/i;
const PARENT = /^parent_?(uuid|id|span_?id|run_?id|observation_?id)$/i;
const NUMBER = /^(ordinal|seq|step_id|step_number|id)$/;

const valuesAt = (record, pattern) =>
  Object.entries(record ?? {}).flatMap(([key, value]) => (pattern.test(key) && value !== null ? [value] : []));

/** The places, past the first, of records that another names as its parent, or that are numbered between two others. */
function linkedAmong(records) {
  const parents = new Set(records.flatMap((record) => valuesAt(record, PARENT)));
  const numbers = records.map((record) => valuesAt(record, NUMBER).find(Number.isInteger));
  const first = records.findIndex((record) => valuesAt(record, PARENT).length > 0);
  return [...records.keys()].filter(
    (index) =>
      (index >= first && valuesAt(records[index], ID).some((id) => parents.has(id))) ||
      (numbers[index - 1] + 1 === numbers[index] && numbers[index] + 1 === numbers[index + 1]),
  );
}

test.for(INPUTS)("a linked record that %s lacks loses nothing, or is not ok", async ([, path], { skip, task }) => {
  const { files, runs } = await soundLog(path, skip);
  // A table's row ids say nothing: rows of other sessions lie between, and rows are deleted.
  const lists = [...nodesOf(files)].filter(({ value, isFixed }) => Array.isArray(value) && !isFixed);
  const edits = [
    ...lists.flatMap((list) =>
      linkedAmong(list.value).map((index) => ({
        name: `${files[list.steps[0]].name} ${list.kind}[${index}]`,
        files: () => edited(files, [list], (records) => records.splice(index, 1)),
      })),
    ),
    ...linkedAmong(files.map(({ value }) => value)).map((index) => ({
      name: files[index].name,
      files: () => files.toSpliced(index, 1),
    })),
  ];
  if (edits.length === 0) skip();
  expectRightOrNotOk(await outcomesOf(some(edits, 6), runs), task);
});

/** The same file with other ids, as another session of the agent would have. */
function withOtherIds(file, session) {
  const others = new Map([[session, `${session}7`]]);
  for (const { value } of nodesOf([file])) {
    for (const id of valuesAt(value, /^session_?id$/i)) others.set(id, `${id}7`);
    for (const id of valuesAt(value, /((^|_)(uu)?id|[a-z](Id|ID|Uuid))$/)) {
      if (typeof id === "string" && /\d/.test(id))
        others.set(
          id,
          id.replace(/\d/g, (digit) => `${(+digit + 5) % 10}`),
        );
    }
  }
  const replace = (text) => others.get(text) ?? text.replace(/[\w-]{8,}/g, (word) => others.get(word) ?? word);
  return { ...file, value: mapTree(file.value, (leaf) => (typeof leaf === "string" ? replace(leaf) : leaf)) };
}

const recordsIn = ({ form, value }) => (form === "lines" ? value : [value]);

test.for(INPUTS)("two sessions like %s, joined, are two runs or not ok", async ([, path], { skip, task }) => {
  const { files } = await soundLog(path, skip);
  const outcomes = [];
  for (const file of some(
    files.filter(({ form }) => form === "lines" || form === "document"),
    3,
  )) {
    const first = await readLog([file]);
    const session = first.readings[0]?.inspection.session;
    const other = withOtherIds(file, session ?? undefined);
    const second = await readLog([other]);
    if (!first.isOk || !second.isOk) continue;
    const { isOk, runs } = await readLog([{ ...file, form: "lines", value: [file, other].flatMap(recordsIn) }]);
    const wanted = [...first.runs, ...second.runs];
    // Without an id in the records nothing shows where a session ends, so one run with all of both is right too.
    const isUnmarked = session === second.readings[0].inspection.session && runs.length === 1;
    outcomes.push({ isOk, wrong: isOk && differenceOf(isUnmarked ? [wanted.flat()] : wanted, runs), name: file.name });
  }
  if (outcomes.length === 0) skip();
  expectRightOrNotOk(outcomes, task);
});
