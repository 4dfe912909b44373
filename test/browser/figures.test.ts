import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { overflowOf, tab } from "./batch-support.js";
import { expectAccessible, openPage, upload } from "./support.js";

const headline = (page: Page) => expect.poll(() => page.locator(".comparison .card h2").textContent());

/** It ends in the job of before.jsonl. */
async function openBoth(page: Page) {
  await upload(page, "samples/compare/after.jsonl");
  await page.locator(".brand").click();
  await upload(page, "samples/compare/before.jsonl");
  return page;
}

test("the statistics give the resolve rate, and lead to the sessions behind it", async () => {
  const page = await openPage();
  await upload(page, "samples/compare/after.jsonl");
  await tab(page, "Statistics").click();
  const [, resolved] = /, (\d+) of 14 runs on 14 tasks$/.exec(await page.locator(".stats dd").first().textContent());
  await page.getByRole("link", { name: "unresolved" }).click();
  await expect
    .poll(() => page.locator("td.by-outcome").allTextContents())
    .toEqual(Array(14 - Number(resolved)).fill("✗ unresolved"));
});

test("two jobs are compared, the address keeps the pair, and a task leads to its session in either", async () => {
  const page = await openBoth(await openPage());
  await tab(page, "Compare").click();
  await page.getByLabel("The other batch").selectOption({ index: 1 });
  await headline(page).toMatch(/^B resolves significantly less than A/);
  await page.reload();
  const flipped = page.locator(".comparison li").first();
  const task = await flipped.locator("code").textContent();
  await flipped.getByRole("link", { name: "in B" }).click();
  await page.getByRole("heading", { name: "after.jsonl" }).waitFor();
  await page.getByLabel("Filter 14 sessions").fill(task);
  await expect
    .poll(() => page.locator(".session-list a").evaluateAll((links) => links.map((link) => link.ariaCurrent)))
    .toEqual(["page"]);
  await page.goBack();
  await page.getByRole("link", { name: "Swap A and B" }).click();
  await headline(page).toMatch(/^B resolves significantly more than A/);
});

test("another browser is offered none of the server's jobs", async () => {
  await openBoth(await openPage());
  const page = await openPage();
  await upload(page, "samples/compare/after.jsonl");
  await tab(page, "Compare").click();
  await page.getByText("To compare, open a second batch").waitFor();
  expect(await page.locator(".compare option").count()).toBe(1);
});

test.each([
  ["en", "light", "Statistics", "Compare"],
  ["zh", "dark", "统计", "对比"],
] as const)("both are accessible in %s and %s, and fit a phone", async (language, theme, stats, compare) => {
  const page = await openBoth(await openPage({ language, theme }));
  await page.setViewportSize({ width: 390, height: 800 });
  await tab(page, stats).click();
  await page.locator(".figures").first().waitFor();
  await expectAccessible(page);
  expect(await overflowOf(page)).toEqual([]);
  await tab(page, compare).click();
  await page.locator(".compare select").selectOption({ index: 1 });
  await headline(page).toMatch(language === "zh" ? /显著低于/ : /significantly less/);
  await expectAccessible(page);
  expect(await overflowOf(page)).toEqual([]);
});
