import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { LIMITS } from "../src/base/limits.js";
import { expectGenerated, table } from "./generated-docs.js";
import { describeLimit, LIMIT_WORDS } from "./limits/table.js";
import { filesUnder, ROOT } from "./support.js";

test("inputs.md", () =>
  expectGenerated("inputs.md", {
    limits: table(
      ["What", "Limit", "Past it"],
      Object.keys(LIMITS).map((limit) => [LIMIT_WORDS[limit][0], describeLimit(limit), LIMIT_WORDS[limit][1]]),
    ),
  }));

test("every limit has a trial in test/limits", () => {
  const suites = filesUnder(join(ROOT, "test/limits")).filter((path) => path.endsWith(".test.ts"));
  const source = suites.map((path) => readFileSync(path, "utf8")).join("");
  const isTried = (limit) => new RegExp(`trial\\(\\s*"${limit}"|\\[LIMITS\\.${limit} \\+ 1,`).test(source);
  expect(Object.keys(LIMITS).filter((limit) => !isTried(limit))).toEqual([]);
});
