import { expect, test } from "vitest";
import { outlineOf } from "./rows.js";

/** Each message and gap in reading order, by its place. */
function orderOf(places, lost, links = []) {
  const nameOf = ({ file, line, pointer }) => line ?? pointer ?? file;
  const messages = places.map((loc, seq) => ({
    id: `m${seq}`,
    seq,
    loc,
    parts: [{ id: `p${seq}`, partType: "text" }],
  }));
  const { rows } = outlineOf({
    ...{ agents: [], ledger: { damagedTypes: [], unknownTypes: [] }, conformance: { violations: [] } },
    losses: lost.map((loc) => ({ class: links.length > 0 ? "SubagentLink" : "Message", message: "it is lost", loc })),
    trajectories: [{ id: "main", messages, turns: [], compactionRecords: [], subagentLinks: links }],
  });
  return rows
    .slice(1)
    .map(({ gap, message, kind }) => (gap ? `!${gap.locs.map(nameOf)}` : message ? `${nameOf(message.loc)}` : kind));
}

const lines = (...numbers) => numbers.map((line) => ({ file: "a.jsonl", line }));

test("gaps lie between lines, neighbours are one mark, and a side file's is at the top", () => {
  const lost = [...lines(12, 3, 2, 9), { file: "side.json" }];
  expect(orderOf(lines(1, 4, 9), lost)).toEqual(["!side.json", "1", "!2,3", "4", "!9", "9", "!12"]);
});

test("in a document, and in a folder of events, places are ordered by their numbers", () => {
  const steps = (...numbers) => numbers.map((step) => ({ file: "a.json", pointer: `/steps/${step}` }));
  expect(orderOf(steps(2, 10), steps(9))).toEqual(["/steps/2", "!/steps/9", "/steps/10"]);
  const events = (...numbers) => numbers.map((event) => ({ file: `e/${event}.json` }));
  expect(orderOf(events(1, 2, 10), events(9))).toEqual(["e/1.json", "e/2.json", "!e/9.json", "e/10.json"]);
});

test("a missing subagent is marked once, under its call", () => {
  expect(orderOf(lines(1, 2), lines(1), [{ call: "p0", loc: lines(1)[0] }])).toEqual(["1", "!1", "2"]);
});
