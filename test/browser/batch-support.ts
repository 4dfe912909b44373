// Batches for the tests of the page's tables.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { folderWith, zipWith } from "../support.js";
import { upload } from "./support.js";

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const tab = (page: Page, name: string) => page.locator(".tabs").getByRole("link", { name, exact: true });

/** A short run, which fails the gate. */
export function chat(prompt: string, fields: object = {}, reply = `I did: ${prompt}`) {
  const messages = [
    { role: "user", content: prompt },
    { role: "assistant", content: reply },
  ];
  return JSON.stringify({ ...fields, messages });
}

export async function uploadZip(page: Page, entries: Record<string, string | Buffer>, name = "batch.zip") {
  await upload(page, join(folderWith({ [name]: await zipWith(entries) }), name));
  await page.locator(".qc-row").first().waitFor();
  return page;
}

/** Nothing but a table of figures may scroll sideways. */
export function overflowOf(page: Page) {
  return page.evaluate(() =>
    [document.documentElement, ...document.querySelectorAll("main, .view, .tabs")]
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > clientWidth)
      .map(({ tagName, className }) => `${tagName} ${className}`),
  );
}
