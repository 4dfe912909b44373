import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/base/limits.js";
import { sample } from "../support.js";
import { type Caps, capped } from "./support.js";
import { describeLimit, type Limit } from "./table.js";

export const LOG = readFileSync(sample("claude-code/stream.jsonl"), "utf8");

/** `accepted` is whether the input was read with no complaint. */
export type Attempt = (
  size: number,
  caps?: Caps,
) => Promise<{ accepted: boolean; text: string }> | { accepted: boolean; text: string };

export function trial(limit: Limit, what: string, attempt: Attempt, caps: { at?: Caps; past?: Caps } = {}) {
  describe(`${limit}: ${what}`, () => {
    test("is read at the limit", async () => {
      const { accepted, text } = await attempt(LIMITS[limit], caps.at);
      expect(accepted, text).toBe(true);
    });
    test("is refused past it, by name", () => expectRefusal(limit, attempt(LIMITS[limit] + 1, caps.past)));
  });
}

export async function expectRefusal(limit: Limit, outcome: ReturnType<Attempt>) {
  const { accepted, text } = await outcome;
  expect(text).toMatch(new RegExp(`(limit of|more than|each of) ${describeLimit(limit)}\\b`));
  expect(accepted).toBe(false);
}

export function run(args: string[], files, caps?: Caps) {
  const { code, text } = capped(args, files, caps);
  return { accepted: code === 0, text };
}

export const inspect = (content, caps?: Caps) => run(["inspect", "input"], { input: content }, caps);
