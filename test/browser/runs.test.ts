import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { folderWith, sample } from "../support.js";
import {
  BATCH,
  button,
  downloaded,
  failEverything,
  giveFile,
  jobId,
  jobState,
  judgedBy,
  passed,
  textOf,
} from "./settings-support.js";
import { expectAccessible, openPage, upload } from "./support.js";

const notices = (page: Page) => textOf(page, ".run-notices");
const rows = async (page: Page) => (await page.request.get(`/api/jobs/${jobId(page)}/sessions`)).json();

async function openBatch(paths: string | string[] = BATCH) {
  const page = await openPage();
  page.setDefaultTimeout(90_000);
  await upload(page, paths);
  return page;
}

async function newTab(page: Page, address: string) {
  const tab = await page.context().newPage();
  await tab.goto(address);
  return tab;
}

test("a run says what it changed, reaches the CSV and the next job, and has a way back", async () => {
  const page = await openBatch();
  await passed(page).toContain("2 of 3");
  await failEverything(page);
  await button(page, "Run checks").click();
  await passed(page).toContain("0 of 3");
  await notices(page).toContain("Passed: 2 before, now 0. Earlier settings: Standard preset");
  await expectAccessible(page);
  expect((await downloaded(page, "Download CSV")).text.match(/fail: \d tools? \(at least 40\)/g)).toHaveLength(3);
  const next = await newTab(page, "/");
  await upload(next, BATCH);
  await passed(next).toContain("0 of 3");
  await button(page, "Back to the earlier settings").click();
  await passed(page).toContain("2 of 3");
  await judgedBy(page).toBe("Judged by: Standard preset");
  await button(page, "Settings").click();
  expect(await page.getByLabel("Fewest distinct tools").inputValue()).not.toBe("40");
});

test("a job opens as it was judged, whatever was saved since", async () => {
  const page = await openBatch();
  await passed(page).toContain("2 of 3");
  const other = await newTab(page, "/");
  await failEverything(other);
  await upload(other, BATCH);
  await passed(other).toContain("0 of 3");
  const again = await newTab(page, page.url());
  await passed(again).toContain("2 of 3");
  expect(await jobState(again)).toMatchObject({ run: 1, status: "done" });
});

test("a tab with an older run has its download refused, and then says what changed", async () => {
  const page = await openBatch();
  await passed(page).toContain("2 of 3");
  await page.route("**/progress", (route) => route.fulfill({ json: { run: 1, status: "done" } }));
  const other = await newTab(page, page.url());
  await failEverything(other);
  await button(other, "Run checks").click();
  await passed(other).toContain("0 of 3");
  await button(page, "Download CSV").click();
  await textOf(page, "[role=alert]").toContain("these results were replaced");
  await page.unroute("**/progress");
  await notices(page).toContain("Passed: 2 before, now 0.");
  await passed(page).toContain("0 of 3");
});

test("the earlier results stay while a run goes on, and after it is cancelled", async () => {
  // Enough to be still running when Cancel is clicked.
  const chats = Array.from({ length: 600 }, (_, n) => ({
    messages: ["user", "assistant"].map((role) => ({ role, content: `Entry ${n} of the ledger` })),
  }));
  const page = await openBatch(join(folderWith({ "chats.jsonl": chats }), "chats.jsonl"));
  const [first, shown] = [await jobState(page), await page.locator(".qc-rate").innerText()];
  await failEverything(page);
  await button(page, "Run checks").click();
  await page.getByText("The earlier results stay").waitFor();
  expect(await page.locator(".qc-rate").innerText()).toBe(shown);
  await button(page, "Cancel").click();
  await notices(page).toBe("");
  await page.reload();
  await passed(page).toBe(shown);
  expect(await jobState(page)).toEqual(first);
});

test("the earlier results stay when a run fails, and its error follows the language", async () => {
  const root = folderWith(Object.fromEntries(BATCH.map((path, n) => [`logs/${n}.jsonl`, readFileSync(path)])));
  const page = await openPage({ args: ["--root", root, "--root", "samples"] });
  await textOf(page, "#roots-note").toMatch(/trajkit-test-.*samples$/);
  await page.getByLabel("Or read a path").fill("logs");
  await page.keyboard.press("Enter");
  await passed(page).toContain("2 of 3");
  renameSync(join(root, "logs"), join(root, "moved"));
  await failEverything(page);
  await button(page, "Run checks").click();
  await notices(page).toMatch(/^The new run failed.*no such file/);
  await passed(page).toContain("2 of 3");
  await button(page, "中文").click();
  await notices(page).toMatch(/^重新运行失败.*不存在/);
  await button(page, "关闭").click();
  await notices(page).toBe("");
});

test("a tools.json applies to the agent of the session on which it was added", async () => {
  const page = await openBatch();
  const before = await rows(page);
  const at = before.findIndex(({ inspection }) => inspection.source === "openclaw");
  await page.goto(`/#/${jobId(page)}/transcript/${before[at].key}`);
  // Every call is then one of an unknown tool.
  await giveFile(page, "Add tools.json for OpenClaw", "tools.json", '{"tools": {"other": {}}}');
  await judgedBy(page).toContain("tools.json for OpenClaw");
  const rose = (await rows(page)).map(({ lintFindings }, n: number) => lintFindings > before[n].lintFindings);
  expect(rose).toEqual(before.map((_, n: number) => n === at));
  await button(page, "Remove tools.json for OpenClaw").click();
  await judgedBy(page).toBe("Judged by: Standard preset");
});

test("a source is forced on one file, which stays open", async () => {
  const stranger = readFileSync(sample("refused/stranger.json"));
  const folder = folderWith({ "a.json": '{"a": 1}', "z.json": stranger });
  const page = await openBatch([join(folder, "a.json"), ...BATCH, join(folder, "z.json")]);
  await page.goto(`/#/${jobId(page)}/model/${(await rows(page)).at(-1).key}`);
  await page.getByLabel("Read it as").selectOption("codex");
  await button(page, "Force this source").click();
  await textOf(page, ".model-summary header").toMatch(/FORCED.*z\.json/s);
  const forced = (await rows(page)).filter(({ inspection }) => inspection.forced);
  expect(forced.map(({ inspection }) => inspection.input)).toEqual(["z.json"]);
});
