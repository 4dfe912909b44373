import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { folderWith, newStream, zipWith } from "../support.js";
import { expectAccessible, openPage, upload } from "./support.js";

const SAMPLES = "samples/quality";
const samples = Object.fromEntries(
  readdirSync(SAMPLES).map((name) => [name, readFileSync(join(SAMPLES, name), "utf8")]),
);

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
const rowCount = (page: Page) => expect.poll(() => page.locator(".qc-row").count());

async function showQuality(page: Page, entries = samples) {
  await upload(page, join(folderWith({ "batch.zip": await zipWith(entries) }), "batch.zip"));
  await page.getByRole("link", { name: /^(Quality|质检)$/ }).click();
  await page.locator(".quality").waitFor();
  return page;
}

test("a failure filters the table, a finding links to its message, and Back finds the table as it was", async () => {
  const page = await showQuality(await openPage());
  await button(page, "Junk input 1").click();
  await rowCount(page).toBe(1);
  await page.locator(".qc-row button").click();
  const failure = page.locator(".violated", { hasText: "Tool error rate 66.7% (at most 30%)" });
  await failure.getByRole("link", { name: /:8$/ }).click();
  const [, job, view, session, message] = new URL(page.url()).hash.split("/");
  const { model } = await (await page.request.get(`/api/jobs/${job}/sessions/${session}/transcript`)).json();
  expect(view).toBe("transcript");
  expect(model.trajectories[0].messages.find(({ id }: { id: string }) => id === message).loc.line).toBe(8);
  await page.goBack();
  await failure.waitFor();
  await rowCount(page).toBe(1);
});

test("the table is paged and sorted on screen, and whole in print", async () => {
  const runs = Array.from({ length: 60 }, (_, n) => [`run-${100 + n}.jsonl`, newStream()]);
  const page = await showQuality(await openPage(), Object.fromEntries(runs));
  await rowCount(page).toBe(50);
  await button(page, "Next").click();
  await rowCount(page).toBe(10);
  await button(page, "Input").dblclick();
  await expect.poll(() => page.locator(".qc-row button").first().textContent()).toMatch(/run-159\.jsonl$/);
  await page.evaluate(
    'addEventListener("beforeprint", () => { window.printed = document.querySelectorAll(".qc-row").length })',
  );
  await page.pdf();
  expect(await page.evaluate("printed")).toBe(60);
  await rowCount(page).toBe(50);
});

test.each([
  ["en", "light"],
  ["zh", "dark"],
] as const)("it is accessible in %s and %s", async (language, theme) => {
  const page = await showQuality(await openPage({ language, theme }));
  await page.locator(".qc-row button").first().click();
  await expectAccessible(page);
});
