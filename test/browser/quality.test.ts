import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { newStream } from "../support.js";
import { button, chat, overflowOf, uploadZip } from "./batch-support.js";
import { expectAccessible, openPage } from "./support.js";

const SAMPLES = "samples/quality";
const samples = Object.fromEntries(
  readdirSync(SAMPLES).map((name) => [name, readFileSync(join(SAMPLES, name), "utf8")]),
);
const streams = (length: number) =>
  Object.fromEntries(Array.from({ length }, (_, n) => [`run-${100 + n}.jsonl`, newStream()]));
const alike = (length: number) =>
  Object.fromEntries(
    Array.from({ length }, (_, n) => [
      `run-${100 + n}.json`,
      chat("Sort the seed packets by month.", {}, `Sorted ${n}.`),
    ]),
  );

const rowCount = (page: Page) => expect.poll(() => page.locator(".qc-row").count());

test("a failure filters the table, a finding links to its message, and Back finds the table as it was", async () => {
  const page = await uploadZip(await openPage(), samples);
  await button(page, "Junk prompt 1").click();
  await rowCount(page).toBe(1);
  await page.locator(".qc-row button").click();
  const failure = page.locator(".violated", { hasText: "Too many failed calls 66.7% (at most 30%)" });
  await failure.getByRole("link", { name: /:8$/ }).click();
  const [, job, view, key, message] = new URL(page.url()).hash.split(/[/?]/);
  const ask = async (route: string) => (await page.request.get(`/api/jobs/${job}/${route}`)).json();
  const { model } = await ask(`sessions/${(await ask("sessions")).findIndex((row) => row.key === key)}/transcript`);
  expect(view).toBe("transcript");
  expect(model.trajectories[0].messages.find(({ id }: { id: string }) => id === message).loc.line).toBe(8);
  await page.goBack();
  await failure.waitFor();
  await rowCount(page).toBe(1);
});

test("a finding on a damaged line links to that line", async () => {
  const lines = samples["passes-claude-code.jsonl"].split("\n").toSpliced(3, 0, '{"cut off');
  const page = await uploadZip(await openPage(), { ...samples, "passes-claude-code.jsonl": lines.join("\n") });
  await page.locator(".qc-open", { hasText: "passes-claude-code" }).click();
  await page.locator(".violated").getByRole("link", { name: /:4$/ }).first().click();
  expect(page.url()).toMatch(/\/transcript\/\w+\?.*\bline=4/);
});

test("Back and a reload find the same row of page 2 of a filtered table, open and in view", async () => {
  const page = await uploadZip(await openPage(), { ...samples, ...alike(90) });
  await page.getByRole("searchbox").fill("run-");
  await button(page, "Next").click();
  const row = page.locator(".qc-open", { hasText: "run-180" });
  await row.click();
  const finding = page.locator(".violated a").first();
  await finding.scrollIntoViewIfNeeded();
  const { y } = await row.boundingBox();
  await finding.click();
  await page.locator(".session-list").waitFor();
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await finding.waitFor();
    expect((await row.boundingBox()).y).toBeCloseTo(y, -1);
    await rowCount(page).toBe(40);
  }
});

test("the table is paged and sorted on screen, and the supplier's report is printed in its place", async () => {
  const page = await uploadZip(await openPage(), { ...streams(59), "z.jsonl": samples["fails-claude-code.jsonl"] });
  await rowCount(page).toBe(50);
  await button(page, "Next").click();
  await rowCount(page).toBe(10);
  await button(page, "Input").dblclick();
  await expect.poll(() => page.locator(".qc-open").nth(1).textContent()).toMatch(/run-158\.jsonl$/);
  await button(page, "Print or save as PDF").click({ trial: true });
  await page.evaluate('addEventListener("beforeprint", () => { window.printed = document.body.innerText })');
  await page.pdf();
  const printed = await page.evaluate("printed");
  for (const text of ["batch.zip", "Highest error rate: 30%", "66.7% (at most 30%)"]) expect(printed).toContain(text);
  expect(printed).not.toContain("Download CSV");
  await button(page, "Download CSV").waitFor();
  await rowCount(page).toBe(50);
});

test("the CSV holds the filtered rows, and each download is named after the batch", async () => {
  const page = await uploadZip(await openPage({ language: "zh" }), samples, "第一批.zip");
  const save = async (control: string) =>
    (await Promise.all([page.waitForEvent("download"), page.getByText(control, { exact: true }).click()]))[0];
  await button(page, "不通过").click();
  await rowCount(page).toBe(1);
  const csv = await save("下载 CSV");
  expect(csv.suggestedFilename()).toBe("第一批-质检-筛选.csv");
  expect(readFileSync(await csv.path(), "utf8").match(/^"?第一批\.zip!\/[\w-]+/gm)).toEqual([
    expect.stringMatching(/fails-claude-code$/),
  ]);
  expect((await save("下载 HTML 报告")).suggestedFilename()).toBe("第一批-质检.html");
});

test("a cluster lists all its runs, stays open over Back, and filters the table", async () => {
  const page = await uploadZip(await openPage(), { ...samples, ...alike(30) });
  await button(page, "Findings and clusters").click();
  await page.locator(".qc-cluster").first().click();
  await page.locator(".qc-members a").last().click();
  await page.locator(".session-list").waitFor();
  await page.goBack();
  await expect.poll(() => page.locator(".qc-members a").count()).toBe(30);
  await button(page, "Show in the table").first().click();
  await rowCount(page).toBe(30);
});

test("a check that fails most of the batch is named, and can be turned off from its notice", async () => {
  const good = samples["passes-claude-code.jsonl"];
  const page = await uploadZip(await openPage(), { "good.jsonl": good, ...alike(3) });
  const notice = page.locator(".notice", { hasText: "One check fails most of the batch" }).first();
  const [, fault] = /“(.*)”, in 3 of 4 sessions/.exec(await notice.textContent());
  await notice.getByRole("button", { name: "Run again without this check" }).click();
  await expect
    .poll(async () => (await page.locator("td.by-failures").allTextContents()).map((text) => text.includes(fault)))
    .toEqual([false, false, false, false]);
});

test("a copy is marked, and leads to the run that it copies", async () => {
  const page = await uploadZip(await openPage(), {
    ...samples,
    "passes-openclaw (second copy).jsonl": samples["passes-openclaw.jsonl"],
  });
  await page.locator(".qc-open", { hasText: "second copy" }).click();
  await page.getByRole("link", { name: "Open the run that it copies" }).click();
  expect(await page.locator(".session-list [aria-current] .path").textContent()).toBe("passes-openclaw.jsonl");
});

test.each([
  ["en", "light"],
  ["zh", "dark"],
] as const)("it is accessible in %s and %s, and its cells are wide on a phone", async (language, theme) => {
  const page = await uploadZip(await openPage({ language, theme }), samples);
  await page.locator(".qc-row button").first().click();
  await expectAccessible(page);
  await page.setViewportSize({ width: 390, height: 800 });
  expect(await overflowOf(page)).toEqual([]);
  for (const cell of ["by-input", "by-failures"])
    expect((await page.locator(`td.${cell}`).first().boundingBox()).width).toBeGreaterThan(250);
});
