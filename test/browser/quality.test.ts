import { spawnSync } from "node:child_process";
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
const check = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
const rowCount = (page: Page) => expect.poll(() => page.locator(".qc-row").count());
const passed = (page: Page) => expect.poll(() => page.locator(".qc-rate p").textContent());

async function showQuality(page: Page, entries = samples) {
  await upload(page, join(folderWith({ "batch.zip": await zipWith(entries) }), "batch.zip"));
  await page.getByRole("link", { name: /^(Quality|质检)$/ }).click();
  await page.locator(".quality").waitFor();
  return page;
}

async function downloaded(page: Page, control: string) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText(control, { exact: true }).click(),
  ]);
  return download.path();
}

async function importFile(page: Page, text: string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, "Import").click()]);
  await chooser.setFiles({ name: "team.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

test("a changed setting changes the results, the CSV and the next job", async () => {
  const page = await showQuality(await openPage());
  await passed(page).toBe("2 of 3 passed");
  await button(page, "Settings").click();
  await check(page, "Tool diversity").getByLabel("Severity").selectOption("fatal");
  await page.getByLabel("Fewest distinct tools").fill("40");
  await button(page, "Run checks").click();
  await passed(page).toBe("0 of 3 passed");
  const csv = readFileSync(await downloaded(page, "Download CSV"), "utf8");
  expect(csv.match(/fail: \d \(at least 40\)/g)).toHaveLength(3);

  await page.getByRole("link", { name: "Open another" }).click();
  await showQuality(page);
  await passed(page).toBe("0 of 3 passed");
});

test("qc --config reads the exported configuration", async () => {
  const page = await showQuality(await openPage());
  await button(page, "Settings").click();
  await page.getByLabel("Preset").selectOption("loose");
  await page.getByLabel("Highest error rate").fill("7");
  await page.getByLabel("Allowed models").fill("claude-*");
  await page.keyboard.press("Enter");
  const path = await downloaded(page, "Export");
  const checks = { "model-allowlist": { models: ["claude-*"] }, "tool-error-rate": { maxRate: 0.07 } };
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual({ schemaVersion: 1, preset: "loose", checks });
  const { status, stdout } = spawnSync(process.execPath, ["dist/cli.js", "qc", SAMPLES, "--config", path], {
    encoding: "utf8",
  });
  expect(status).toBe(1);
  expect(stdout).toContain("Tool error rate: 66.7% (at most 7%)");
});

test("an import fills the form, or says what is wrong with the file", async () => {
  const page = await showQuality(await openPage());
  const alert = () => expect.poll(() => page.getByRole("alert").textContent());
  await button(page, "Settings").click();
  await importFile(page, "{ preset");
  await alert().toContain("team.json is not valid JSON: ");
  await importFile(page, '{"checks": {"tool-error-rate": {"maxRate": 30}}}');
  await alert().toContain("checks.tool-error-rate.maxRate must be a number from 0 to 1");
  await importFile(page, '\uFEFF{"preset": "strict",\r\n"checks": {"tool-error-rate": {"maxRate": 0.07}}}');
  await expect.poll(() => page.getByLabel("Highest error rate").inputValue()).toBe("7");
  expect(await page.getByLabel("Fewest distinct tools").inputValue()).toBe("3");
});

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
  await page.locator(".qc-fold").click();
  await page.locator(".qc-row button").first().click();
  await expectAccessible(page);
});
