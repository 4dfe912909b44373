import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { unzipped } from "../container-support.js";
import { parseLines, sample } from "../support.js";
import { button, chat, tab, uploadZip } from "./batch-support.js";
import { expectAccessible, openPage } from "./support.js";

const PASSING = readFileSync(sample("quality/passes-claude-code.jsonl"), "utf8");
const ROWS = ["Water the ferns", "Count the herons", "Bake rye bread"].map((task) => `${chat(task)}\n`);
const BATCH = { "甲/通过.jsonl": PASSING, "rows.jsonl": ROWS.join("") };

const command = (page: Page) => expect.poll(() => page.locator("dialog textarea").inputValue());

async function exported(page: Page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.locator("dialog .primary").click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

test("a batch gives its passing runs as training rows, and its returned ones with reasons in Chinese", async () => {
  const page = await uploadZip(await openPage({ language: "zh" }), BATCH, "第一批.zip");
  await button(page, "导出全部 4 个会话…").click();
  await page.getByLabel("训练框架").selectOption("ms-swift");
  await command(page).toBe(
    "trajkit convert 第一批.zip --lang zh --to openai --for ms-swift --passing --out train.jsonl",
  );
  const rows = await exported(page);
  expect([rows.name, parseLines(`${rows.bytes}`).length]).toEqual(["第一批-train.jsonl", 1]);
  expect(await page.locator("dialog [role=status]").innerText()).toContain("共 4 个会话，保留 1 个。");
  await expectAccessible(page);

  await page.getByLabel("接收的轨迹").check();
  expect(await unzipped((await exported(page)).bytes)).toEqual({ "甲/通过.jsonl": PASSING });
  await page.getByLabel("退回的轨迹").check();
  await command(page).toBe("trajkit qc 第一批.zip --lang zh --returned returned");
  expect(await unzipped((await exported(page)).bytes)).toEqual({
    "rows.jsonl": BATCH["rows.jsonl"],
    "reasons.csv": expect.stringContaining("rows.jsonl 第 2 行,,openai,提问或回复过少"),
  });
});

test("the filtered rows, the ticked ones and one session are each exported alone", async () => {
  const page = await uploadZip(await openPage(), BATCH);
  await tab(page, "Sessions").click();
  await page.locator(".session-table a.name").first().waitFor();
  await page.getByRole("searchbox").fill("rows.jsonl");
  await button(page, "Export 3 filtered sessions…").click();
  await page.getByLabel("Returned runs").check();
  expect(await page.getByLabel("Accepted runs").isDisabled()).toBe(true);
  expect((await unzipped((await exported(page)).bytes))["rows.jsonl"]).toBe(BATCH["rows.jsonl"]);
  await button(page, "Close").click();

  await page.locator(".session-table tbody").getByRole("checkbox").nth(1).check();
  await button(page, "Export 1 selected session…").click();
  await page.getByLabel("Redacted copy").check();
  await command(page).toContain("--redact secrets --out redacted.jsonl --session 'batch.zip!/rows.jsonl#2'");
  const models = parseLines(`${(await exported(page)).bytes}`);
  expect(models.map(({ trajectories }) => trajectories[0].messages[0].parts[0].content)).toEqual(["Count the herons"]);
  await page.keyboard.press("Escape");

  await page.getByRole("link", { name: "Bake rye bread" }).click();
  await button(page, "Export this session…").click();
  const { name, bytes } = await exported(page);
  expect([name.endsWith(".html"), bytes.includes("Bake rye bread"), bytes.includes("herons")]).toEqual([
    true,
    true,
    false,
  ]);
});

test("a path whose text is hidden gives anchors, and the command for the rest", async () => {
  const page = await openPage({ args: ["--root", sample("quality")] });
  await button(page, "Read").click();
  await button(page, "Export all 3 sessions…").click();
  const models = parseLines(`${(await exported(page)).bytes}`);
  expect(models.map(({ provenance }) => provenance.redacted)).toEqual(["anchor", "anchor", "anchor"]);
  await page.getByLabel("Accepted runs").check();
  await page.getByText("never leave through the page").waitFor();
  await command(page).toContain("quality --accepted accepted");
  expect(await page.locator("dialog .primary").isDisabled()).toBe(true);
});
