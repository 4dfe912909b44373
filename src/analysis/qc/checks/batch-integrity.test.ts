import { expect, test } from "vitest";
import { runsOf, summaryOf } from "../../../../test/batch-support.js";
import { answer, ask, FORMATS, recordsIn } from "../../../../test/qc-support.js";
import { folderWith, jsonl, zipWith } from "../../../../test/support.js";
import { qc } from "../../../index.js";

const run = (format) => jsonl(recordsIn(format, [ask("Rename the package."), answer("Done.")]));
const integrityOf = async (files) => (await qc(folderWith(files))).batch.checks[1];

test.each(FORMATS)("%s: a copy is delivered twice, however it is named and saved", async (format) => {
  const copy = await zipWith({ "copy.jsonl": `\uFEFF${run(format).replaceAll("\n", "\r\n")}` });
  const { metrics, findings } = await integrityOf({ "a.jsonl": run(format), "b.zip": copy });
  expect(metrics).toEqual({ measured: 1, max: 0, unreadable: 0, deliveredTwice: 1 });
  expect(findings).toMatchObject([
    { loc: { file: expect.stringMatching(/b\.zip!\/copy\.jsonl$/) }, quote: expect.stringMatching(/a\.jsonl$/) },
  ]);
});

test.each(FORMATS)("%s: runs that share an id, a file name and a task are different", async (format) => {
  const { total, checks } = await summaryOf(runsOf(format, ["Rename the package.", "Rename the package."]));
  expect([total, checks[1].status]).toEqual([2, "pass"]);
});

test("a corrupt archive and an empty entry are found, and a foreign file is not", async () => {
  const whole = await zipWith({ "empty.jsonl": "", "foreign.json": '{"a":1}', "run.jsonl": run("hermes") });
  const { status, metrics, findings } = await integrityOf({ "cut.zip": whole.slice(0, 60), "whole.zip": whole });
  expect([status, metrics]).toEqual(["warn", { measured: 2, max: 0, unreadable: 2, deliveredTwice: 0 }]);
  expect(findings.map(({ loc }) => loc.file.split(/[\\/]/).at(-1)).sort()).toEqual(["cut.zip", "empty.jsonl"]);
});

test("equal rows of a dataset count as two runs, and are delivered twice", async () => {
  const row = { messages: ["user", "assistant"].map((role) => ({ role, content: "Hello." })) };
  const { total, checks } = await summaryOf({ "rows.jsonl": [row, row] });
  expect([total, checks[1].metrics.deliveredTwice]).toEqual([2, 1]);
});
