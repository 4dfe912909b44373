// The example of docs/plugins.md, taken from the page itself.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { type Files, folderWith, ROOT, trajkit } from "./support.js";

export const PAGE = readFileSync(join(ROOT, "docs/plugins.md"), "utf8").replaceAll("\r\n", "\n");
export const block = (language: string) => PAGE.split(`\`\`\`${language}\n`)[1].split("```")[0];
export const [PLUGIN, LOG] = [block("js"), block("jsonl")];

/** A run that the example's rule and check have nothing against. */
export const GOOD_LOG = LOG.replace("r-17", "r-18")
  .replace("Ship the fix.", "Run the tests of the payment service.")
  .replace('"deploy"', '"test"');

/** The example with one change. */
export function changed(from: string | RegExp, to: string) {
  expect(PLUGIN).toMatch(from);
  return PLUGIN.replace(from, to);
}

/** A folder with the example in it. `run` gives the command the plugin, and `bare` does not. */
export function workspace(files: Files = {}) {
  const cwd = folderWith({ "acme.mjs": PLUGIN, "run.jsonl": LOG, "good.jsonl": GOOD_LOG, ...files });
  const bare = (line: string, ...more: string[]) =>
    trajkit([...line.split(" "), ...more], { cwd, env: { HOME: cwd, USERPROFILE: cwd, LC_ALL: "en_US.UTF-8" } });
  return {
    bare,
    run: (line: string, ...more: string[]) => bare(line, "--plugin", "acme.mjs", ...more),
    path: (name: string) => join(cwd, name),
    read: (name: string) => readFileSync(join(cwd, name), "utf8"),
  };
}
