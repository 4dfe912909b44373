// Opens a run's transcript, on the page or as an exported file.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { act, recordsIn } from "../qc-support.js";
import { filesUnder, folderWith, trajkit } from "../support.js";
import { openPage, upload } from "./support.js";

export const runOf = (...entries) => join(folderWith({ "run.jsonl": recordsIn("claude-code", entries) }), "run.jsonl");
export const filler = (count) =>
  Array.from({ length: count }, (_, n) => act("Read", { file_path: `${n}.ts` }, `text ${n}`));

export async function served(input, options = {}) {
  const page = await openPage({ args: ["--show-content"], ...options });
  await upload(page, input);
  await page.locator('.tabs a[href*="/transcript"]').click();
  await page.locator(".entry .heading").first().waitFor();
  return page;
}

export async function exported(input, { flags = [], code = 0, ...options } = {}) {
  const out = folderWith();
  expect(trajkit(["convert", input, "--to", "html", "--out", `${out}/pages/`, ...flags]).code).toBe(code);
  const page = await openPage({ args: ["--show-content"], ...options });
  await page.goto(pathToFileURL(filesUnder(out).find((name) => name.endsWith(".html"))).href);
  await page.locator(".entry .heading").first().waitFor();
  return page;
}

export const press = (page, name) => page.getByRole("button", { name }).click();
export const statusOf = (page, position) =>
  expect.poll(() => page.locator(".stepper span").nth(position).textContent());

export async function expectOnScreen(page, selector) {
  const view = await page.locator(".transcript-rows").boundingBox();
  const { y, height } = await page.locator(selector).boundingBox();
  expect([y >= view.y, y + height <= view.y + view.height]).toEqual([true, true]);
}

export const BOTH = [
  ["served", served],
  ["exported", exported],
] as const;
