import { expect, test } from "vitest";
import { DeliveryPaths } from "./html-paths.js";

const run = { input: "/in/runs/a/log.jsonl", session: "s", loc: { file: "a/log.jsonl", line: 1 } };
const row = (line) => ({ input: "/in/runs/rows.jsonl", session: null, loc: { file: "rows.jsonl", line } });
const paths = new DeliveryPaths({ roots: ["/in/", "/in/runs/"], results: [run, row(1), row(2)] }, "en");

test("a root goes only from the start of a path", () => {
  expect(paths.shorten("A copy of /in/runs/a.json, not of /mnt/in/b.json")).toBe(
    "A copy of a.json, not of /mnt/in/b.json",
  );
  expect(new DeliveryPaths({ roots: ["批/"], results: [] }, "zh").shorten("批/第一批/批/a.json")).toBe(
    "第一批/批/a.json",
  );
});

test.each([
  [{ file: "a/log.jsonl", line: 7, pointer: "/message" }, run, "line 7"],
  [{ file: "a/log/agent.jsonl", line: 2 }, run, "log/agent.jsonl line 2"],
  [{ file: "a/log.jsonl", table: "messages", row: 4 }, run, "messages row 4"],
  [{ file: "rows.jsonl", line: 2, pointer: "/messages/3" }, row(2), "line 2 /messages/3"],
  [{ file: "/in/runs/b.zip" }, undefined, "b.zip"],
])("%j is placed as seen from its run", (loc, from, place) => {
  expect(paths.placeOf(loc, from)).toBe(place);
});

test("only a session that shares its file is told apart", () => {
  expect([run, row(2)].map((each) => paths.whichOf(each))).toEqual([undefined, "line 2"]);
});
