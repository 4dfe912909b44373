// A new release may rename a key, or add one.
import { expect, test } from "vitest";
import { groupBy } from "../../src/base/collections.js";
import { edited, nodesOf } from "./log.js";
import {
  differenceOf,
  expectRightOrNotOk,
  INPUTS,
  outcomesOf,
  readLog,
  SUFFIX,
  some,
  soundLog,
  stringsIn,
} from "./support.js";

/** The keys under which some of the conversation lies, each with the objects that have it. */
function conversationKeys(files, runs) {
  const said = new Set(runs.flat().flatMap((part) => part.said.flatMap((text) => [text, ...text.split("\n")])));
  const holders = [...nodesOf(files)].flatMap((node) =>
    Object.entries(node.isFixed || Array.isArray(node.value) ? {} : node.value)
      .filter(([, member]) => stringsIn(member).some((text) => /\p{L}/u.test(text) && said.has(text)))
      .map(([key]) => ({ ...node, key })),
  );
  return [...groupBy(holders, ({ kind, key }) => `${kind}.${key}`)];
}

/** The keys keep their order, which may be that of the content. */
function rename(object, key) {
  for (const [name, value] of Object.entries(object)) {
    delete object[name];
    object[name === key ? name + SUFFIX : name] = value;
  }
}

test.for(INPUTS)("a renamed key of %s loses nothing, or is not ok", async ([, path], { skip, task }) => {
  const { files, runs } = await soundLog(path, skip);
  const edits = conversationKeys(files, runs).flatMap(([name, nodes]) =>
    [nodes, ...(nodes.length > 1 ? [nodes.slice(-1)] : [])].map((chosen) => ({
      name: `${name} in ${chosen.length} of ${nodes.length}`,
      files: () => edited(files, chosen, (object) => rename(object, chosen[0].key)),
    })),
  );
  if (edits.length === 0) skip();
  expectRightOrNotOk(await outcomesOf(some(edits, 12), runs), task);
});

const HARMLESS = { regionZq: "eu-west-1", retriedZq: false, timingZq: { queuedMs: 12, at: "2026-03-01 10:00:00" } };

test.for(INPUTS)("a new key without conversation leaves %s ok", async ([, path], { skip }) => {
  const { files, runs } = await soundLog(path, skip);
  // Where there is no type or role, the keys may be data, such as a call's arguments.
  const typed = conversationKeys(files, runs).filter(([, [{ kind }]]) => kind.endsWith(">"));
  const nodes = typed.flatMap(([, holders]) => holders);
  const { readings, runs: got } = await readLog(edited(files, nodes, (object) => Object.assign(object, HARMLESS)));
  const reasons = readings.flatMap(({ inspection }) => (inspection.verdict === "ok" ? [] : inspection.reasons));
  expect(reasons, JSON.stringify(reasons)).toEqual([]);
  expect(differenceOf(runs, got)).toBeUndefined();
});
