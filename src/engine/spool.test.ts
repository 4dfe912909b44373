import { expect, onTestFinished, test } from "vitest";
import { Scratch } from "../input/scratch.js";
import { Spool } from "./spool.js";

test("gives each value back, from the disk or from memory", () => {
  const scratch = new Scratch();
  const spool = new Spool(scratch);
  onTestFinished(() => {
    spool.close();
    scratch.remove();
  });
  const values = Array.from({ length: 23 }, (_, index) => ({ index, text: `${"北".repeat(500_000)}\ud800${index}` }));
  for (const value of values) spool.push(value);
  expect(spool.length).toBe(23);
  for (const index of [22, 0, 21, 8, 9, 17, 18]) expect(spool.at(index)).toEqual(values[index]);
});
