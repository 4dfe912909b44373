import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { filesUnder } from "../support.js";

/** Two of the three pass by the standard preset. */
export const BATCH = filesUnder("samples/quality");

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const textOf = (page: Page, selector: string) =>
  expect.poll(() => page.locator(selector).allInnerTexts().then(String));
export const passed = (page: Page) => textOf(page, ".qc-rate");
export const judgedBy = (page: Page) => textOf(page, ".job-settings > .row p");
export const jobId = (page: Page) => /[\da-f]{32}/.exec(page.url())?.[0];
export const jobState = async (page: Page) => (await page.request.get(`/api/jobs/${jobId(page)}`)).json();

/** Opens the form, and sets it so that no session passes. */
export async function failEverything(page: Page) {
  await button(page, "Settings").click();
  await page.getByRole("group", { name: "Tool diversity" }).getByLabel("Severity").selectOption("fatal");
  await page.getByLabel("Fewest distinct tools").fill("40");
  await page.keyboard.press("Tab");
}

export async function giveFile(page: Page, control: string, name: string, text: string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, control).click()]);
  await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
}

export async function downloaded(page: Page, control: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, control).click()]);
  return { path: await download.path(), text: readFileSync(await download.path(), "utf8") };
}
