import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { startServer } from "../../scripts/browser.mjs";
import { settingsFile } from "../../src/server/saved-settings.js";
import { zipWithRawNames } from "../container-support.js";
import { folderWith } from "../support.js";
import {
  BATCH,
  button,
  downloaded,
  failEverything,
  giveFile,
  jobState,
  judgedBy,
  passed,
  textOf,
} from "./settings-support.js";
import { expectAccessible, openPage, serverWith, upload } from "./support.js";

const summary = (page: Page) => textOf(page, ".user-settings > .row .muted");
const alert = (page: Page) => textOf(page, "[role=alert]");
const saved = (page: Page) =>
  expect.poll(async () => (await (await page.request.get("/api/settings")).json()).settings);

test("settings made before an upload judge it in its first run, and survive a restart on another port", async () => {
  const page = await openPage();
  await failEverything(page);
  await upload(page, BATCH);
  await passed(page).toContain("0 of 3");
  await judgedBy(page).toBe("Judged by: Standard preset, 1 check changed");
  await page.getByRole("link", { name: "Transcript", exact: true }).click();
  await page.reload();
  await judgedBy(page).toContain("1 check changed");
  expect(await jobState(page)).toMatchObject({ run: 1, status: "done" });

  const later = await startServer([], (await serverWith([])).home);
  onTestFinished(later.stop);
  const fresh = await page.context().browser()?.newPage({ locale: "en-GB" });
  onTestFinished(() => fresh?.close());
  await fresh?.goto(later.url);
  await summary(fresh as Page).toBe("Standard preset, 1 check changed");
});

test("what release 0.1.0 kept in the browser is carried over once", async () => {
  const page = await openPage();
  const old = { schemaVersion: 1, preset: "strict", checks: { "tool-error-rate": { maxRate: 0.07 } } };
  const keep = (config: object) =>
    page.evaluate((json) => localStorage.setItem("trajkit.quality", json), JSON.stringify(config));
  await keep(old);
  await page.reload();
  await summary(page).toBe("Strict preset, 1 check changed");
  await saved(page).toEqual({ config: old });
  expect(await page.evaluate('localStorage.getItem("trajkit.quality")')).toBeNull();
  await keep({ preset: "loose" });
  await page.reload();
  await summary(page).toBe("Strict preset, 1 check changed");
});

test("a damaged file is reported and left alone, and the settings on show still apply", async () => {
  const page = await openPage();
  const file = settingsFile(process.platform, {}, (await serverWith([])).home);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, "{ broken");
  await page.reload();
  await alert(page).toContain(`Cannot use ${file}: it is not valid JSON`);
  await failEverything(page);
  await upload(page, BATCH);
  await passed(page).toContain("0 of 3");
  expect(readFileSync(file, "utf8")).toBe("{ broken");
  await page.goto("/");
  await button(page, /^Keep a copy/).click();
  await alert(page).toBe("");
  expect(readFileSync(`${file}.bak`, "utf8")).toBe("{ broken");
});

test("commas and new lines separate entries, but no comma splits a regular expression", async () => {
  const page = await openPage();
  await button(page, "Settings").click();
  await page.getByLabel("Allowed models").fill("one, two，three、four\nfive,,one");
  await page.keyboard.press("Enter");
  await page.getByLabel("Further commands").fill("a{1,3}\nb[,，]");
  await page.keyboard.press("Enter");
  await saved(page).toHaveProperty("config.checks", {
    "model-allowlist": { models: ["one", "two", "three", "four", "five"] },
    "dangerous-operations": { patterns: ["a{1,3}", "b[,，]"] },
  });
});

test("a typed threshold stays over a change of preset and back, and over a visit to another view", async () => {
  const page = await openPage();
  await upload(page, BATCH);
  await button(page, "Settings").click();
  const rate = page.getByLabel("Highest error rate");
  // The strict preset has this value too.
  await rate.fill("15");
  await page.keyboard.press("Tab");
  for (const preset of ["strict", "standard"]) await page.getByLabel("Preset").selectOption(preset);
  for (const name of ["Model", "Quality"]) await page.getByRole("link", { name, exact: true }).click();
  expect(await rate.inputValue()).toBe("15");
  await textOf(page, ".job-settings .badge").toBe("Changes not yet run");
  await judgedBy(page).toBe("Judged by: Standard preset");
});

test("an error names its field as the form does, in the current language, and holds back the upload", async () => {
  const page = await openPage({ language: "zh" });
  await button(page, "质检设置").click();
  const [least] = await page.locator(".qc-check", { hasText: "工具调用次数" }).getByRole("spinbutton").all();
  await least?.fill("600");
  await page.keyboard.press("Tab");
  await alert(page).toMatch(/^“工具调用次数”的“[^”a-z]+”为 600，不能大于“[^”a-z]+”的 500。$/);
  await button(page, "English").click();
  await alert(page).toMatch(/^“[\w ]+” of “[\w -]+” is 600, which is above “[\w ]+”, 500.$/);
  await page.locator(".samples button").first().click();
  await expect.poll(() => page.getByRole("alert").count()).toBe(2);
  expect(new URL(page.url()).hash).toBe("");
});

test("qc --config reads the exported configuration", async () => {
  const page = await openPage();
  await button(page, "Settings").click();
  await page.getByLabel("Preset").selectOption("loose");
  await page.getByLabel("Highest error rate").fill("7");
  await page.getByLabel("Allowed models").fill("claude-*");
  await page.keyboard.press("Enter");
  const { path, text } = await downloaded(page, "Export settings");
  const checks = { "model-allowlist": { models: ["claude-*"] }, "tool-error-rate": { maxRate: 0.07 } };
  expect(JSON.parse(text)).toEqual({ schemaVersion: 1, preset: "loose", checks });
  const { status, stdout } = spawnSync(process.execPath, ["dist/cli.js", "qc", ...BATCH, "--config", path], {
    encoding: "utf8",
  });
  expect(status).toBe(1);
  expect(stdout).toContain("66.7% (at most 7%)");
});

test("an import fills the form, or says what is wrong with the file", async () => {
  const page = await openPage();
  const importFile = (text: string) => giveFile(page, "Import settings", "team.json", text);
  await button(page, "Settings").click();
  await importFile("{ preset");
  await alert(page).toContain("team.json is not valid JSON: ");
  await importFile('{"checks": {"tool-error-rate": {"maxRate": 30}}}');
  await alert(page).toContain("checks.tool-error-rate.maxRate must be a number from 0 to 1");
  await importFile('\uFEFF{"preset": "strict",\r\n"checks": {"tool-error-rate": {"maxRate": 0.07}}}');
  await expect.poll(() => page.getByLabel("Highest error rate").inputValue()).toBe("7");
  expect(await page.getByLabel("Fewest distinct tools").inputValue()).toBe("3");
});

test.each(["before the upload", "afterwards"])("the encoding of names can be chosen %s", async (when) => {
  const page = await openPage();
  const choose = () => page.getByLabel("Names in archives").selectOption("gbk");
  if (when !== "afterwards") await button(page, "Settings").click().then(choose);
  await upload(page, join(folderWith({ "a.zip": await zipWithRawNames(["b3b1cfab2e747874"]) }), "a.zip"));
  if (when === "afterwards") await choose();
  await page.getByText("潮汐.txt").first().waitFor();
  await judgedBy(page).toContain("names in archives read as GBK");
  expect(await page.getByText("--zip-encoding").count()).toBe(0);
});

test.each([
  ["en", "light"],
  ["zh", "dark"],
] as const)("the form is accessible in %s and %s", async (language, theme) => {
  const page = await openPage({ language, theme });
  await page.locator(".settings-fold").click();
  await expectAccessible(page);
  await upload(page, BATCH);
  await page.locator(".settings-fold").click();
  await expectAccessible(page);
});
