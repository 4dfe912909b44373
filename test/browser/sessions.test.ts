import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, chat, overflowOf, tab, uploadZip } from "./batch-support.js";
import { expectAccessible, openPage } from "./support.js";

const BATCH = {
  "claude.jsonl": readFileSync("samples/quality/passes-claude-code.jsonl"),
  "notes.json": '{"owner":1}',
  "rows.jsonl": ["Water the <b>ferns</b>", "Count the herons", "Bake rye bread"].map((task) => chat(task)).join("\n"),
};

const names = (page: Page, within = ".session-table") =>
  expect.poll(() => page.locator(`${within} .name`).allTextContents());

async function showSessions(page: Page, entries: Record<string, string | Buffer> = BATCH) {
  await uploadZip(page, entries);
  await page.locator(".tabs a").first().click();
  await page.locator("a.name").first().waitFor();
  return page;
}

test("the sessions of one file have their own titles, and are found by title and by the agent's name", async () => {
  const page = await showSessions(await openPage(), { ...BATCH, "other.json": chat("Code a page about Claude") });
  await page.getByRole("searchbox").fill("rows.jsonl");
  await names(page).toEqual(["Water the <b>ferns</b>", "Count the herons", "Bake rye bread"]);
  await page.getByRole("searchbox").fill("HERONS count");
  await names(page).toEqual(["Count the herons"]);
  await page.getByRole("searchbox").fill("claude code");
  await expect.poll(() => page.locator("td.by-agent").allInnerTexts()).toEqual(["Claude Code"]);
});

test("an unknown cost is blank, and last in either order", async () => {
  const page = await showSessions(await openPage());
  for (const order of ["descending", "ascending"]) {
    await button(page, "Cost (USD)").click();
    await page.locator(`th[aria-sort=${order}]`).waitFor();
    expect(await page.locator("td.by-cost").allTextContents()).toEqual([
      expect.stringMatching(/^≈0\.\d{4}$/),
      "",
      "",
      "",
      "",
    ]);
  }
});

test("the side list follows the table's search and order, over a reload, and leads back to the row", async () => {
  const page = await showSessions(await openPage());
  await page.getByRole("searchbox").fill("rows");
  await button(page, "Title or first prompt").click();
  await page.getByRole("link", { name: "Bake rye bread" }).click();
  await button(page, "Next session").click();
  await page.reload();
  await names(page, ".session-list").toEqual(["Bake rye bread", "Count the herons", "Water the <b>ferns</b>"]);
  await names(page, ".session-list [aria-current]").toEqual(["Count the herons"]);
  await page.locator(".view").getByText("I did: Count the herons").waitFor();
  await tab(page, "Sessions").click();
  await names(page, "tr[aria-current]").toEqual(["Count the herons"]);
});

test("Select all ticks the filtered rows of every page, and the ticks outlive the filter and a reload", async () => {
  const rows = Array.from({ length: 60 }, (_, n) => chat(`Task ${n}`)).join("\n");
  const page = await showSessions(await openPage(), { ...BATCH, "many.jsonl": rows });
  await page.getByRole("searchbox").fill("many");
  await page.getByLabel("Select all 60").check();
  await page.locator("td.tick input").first().uncheck();
  await page.getByRole("searchbox").fill("");
  await page.reload();
  await button(page, "59 selected ×").click();
  await expect.poll(() => page.locator(".tick :checked").count()).toBe(0);
});

test.each(["9999", "s000000000"])("the address of an unknown session, %s, says so", async (session) => {
  const page = await showSessions(await openPage());
  await page.goto(page.url().replace(/sessions.*/, `transcript/${session}`));
  expect(await page.getByRole("alert").textContent()).toBe("This job has no such session.");
});

test.each([
  ["en", "light"],
  ["zh", "dark"],
] as const)("it is accessible in %s and %s, and fits a phone", async (language, theme) => {
  const page = await showSessions(await openPage({ language, theme }));
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await overflowOf(page)).toEqual([]);
});
