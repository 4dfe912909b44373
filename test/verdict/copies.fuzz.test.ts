// A log turns up again: copied, saved anew, or as it was a while before its end.
import { dirname, join } from "node:path";
import { test } from "vitest";
import { differenceOf, expectRightOrNotOk, INPUTS, readLog, some, soundLog } from "./support.js";

const inFolder = (files, folder) => files.map((file) => ({ ...file, name: join(folder, file.name) }));

/** Without a time or a generated id, only equal bytes tell a copy from a second trial. */
const isTimed = ({ readings }) =>
  readings.every(({ model }) => model.trajectories[0].messages.some(({ timestamp }) => timestamp));

/** Copies of each file that is a run's main one, under a name that sorts before its own. */
async function copiesBeside(files) {
  const copies = [];
  for (const file of files) {
    const alone = await readLog([file]);
    if (alone.readings.some(({ model }) => !model)) continue;
    const name = join(dirname(file.name), "0 - Copy.bak");
    copies.push({ name: `${file.name} copied`, added: [{ ...file, name }] });
    if (!isTimed(alone)) continue;
    if (file.form === "document")
      copies.push({ name: `${file.name} indented`, added: [{ ...file, name, form: "indented" }] });
    for (let lines = 1; file.form === "lines" && lines < file.value.length; lines++)
      copies.push({
        name: `${file.name} to line ${lines}`,
        added: [{ ...file, name, value: file.value.slice(0, lines) }],
      });
  }
  return copies;
}

const inOrder = (runs) => runs.toSorted((a, b) => JSON.stringify(a).localeCompare(JSON.stringify(b)));

test.for(INPUTS)("a copy of %s counts once, or is not ok", async ([, path], { skip, task }) => {
  const { files, runs } = await soundLog(path, skip);
  const copies = [
    { name: "all in another folder", added: inFolder(files, "backup") },
    ...some(await copiesBeside(files), 6),
  ];
  const outcomes = [];
  for (const { name, added } of copies) {
    const read = await readLog([...files, ...added]);
    outcomes.push({ name, isOk: read.isOk, wrong: read.isOk && differenceOf(inOrder(runs), inOrder(read.runs)) });
  }
  expectRightOrNotOk(outcomes, task);
});
