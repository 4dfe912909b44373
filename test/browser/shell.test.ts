import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, it, onTestFinished } from "vitest";
import { zipWithRawNames } from "../container-support.js";
import { folderWith } from "../support.js";
import { expectAccessible, openPage, upload } from "./support.js";

const SESSION = "samples/claude-code/session";
const MAIN_FILE = `${SESSION}/5f0c7a52-91be-4d07-a6c3-2e84b1d9c730.jsonl`;
const BATCH = ["fails-claude-code", "passes-claude-code", "passes-openclaw"].map(
  (name) => `samples/quality/${name}.jsonl`,
);

/** Drags a real path from outside the browser onto the page's margin. */
async function drop(page: Page, path: string) {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [resolve(path)], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await devtools.send("Input.dispatchDragEvent", { type, x: 40, y: 400, data });
}

async function chooseFolder(page: Page, path: string) {
  const button = page.getByRole("button", { name: "Choose a folder" });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(path);
}

const jobRoute = (page: Page) => `/api/jobs/${new URL(page.url()).hash.split("/")[1]}`;
const focused = (page: Page) => page.locator(":focus").textContent();
const background = (page: Page) => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);

async function trajectoryCounts(page: Page) {
  await page.locator(".job-bar").waitFor();
  const rows = await (await page.request.get(`${jobRoute(page)}/sessions`)).json();
  return rows.map(({ inspection }) => inspection.counts.elements.Trajectory);
}

async function openList(page: Page) {
  await upload(page, BATCH);
  await page.getByRole("link", { name: /^(Model|模型)$/ }).click();
}

describe("opening logs", () => {
  it.each([
    ["a dropped folder, with its subagent", drop, SESSION, 2],
    ["a chosen folder, with its subagent", chooseFolder, SESSION, 2],
    ["a dropped file, alone", drop, MAIN_FILE, 1],
  ])("reads %s", async (_, give, path, trajectories) => {
    const page = await openPage();
    await give(page, path);
    expect(await trajectoryCounts(page)).toEqual([trajectories]);
  });

  it("starts a new job for a file that is dropped on a job's page", async () => {
    const page = await openPage();
    await upload(page, BATCH);
    await drop(page, MAIN_FILE);
    await expect.poll(() => page.locator(".job-bar h1").textContent()).toBe(basename(MAIN_FILE));
    expect(page.context().pages()).toHaveLength(1);
  });

  it("says that the main file is missing from a folder of subagents", async () => {
    const page = await openPage();
    await drop(page, MAIN_FILE.replace(".jsonl", ""));
    expect(await page.locator(".model-reasons").textContent()).toContain("main file");
  });

  it("makes one job of a double click on a sample", async () => {
    const page = await openPage();
    let jobs = 0;
    page.on("request", (request) => void (request.url().includes("/api/jobs?") && jobs++));
    await page.locator(".samples button").first().dblclick();
    await page.locator(".job-bar").waitFor();
    expect(jobs).toBe(1);
  });

  it.each([
    ["Quality", BATCH],
    ["Transcript", "samples/mini-swe-agent/fix-slug.traj.json"],
    ["Model", "samples/refused/stranger.json"],
  ])("opens on %s for %s, and Back leaves the job", async (view, paths) => {
    const page = await openPage();
    await upload(page, paths);
    expect(await page.locator(".tabs [aria-current]").textContent()).toBe(view);
    await page.goBack();
    await page.locator(".drop").waitFor();
  });

  it("says that a dropped folder is empty", async () => {
    const folder = mkdtempSync(join(tmpdir(), "trajkit-empty-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const page = await openPage();
    await drop(page, folder);
    expect(await page.getByRole("alert").textContent()).toBe("That folder holds no files.");
  });

  it("reads a path in quotation marks, as Windows copies it", async () => {
    const page = await openPage({ args: ["--root", "samples"] });
    await page.getByLabel("Or read a path").fill(`"${resolve(SESSION)}"`);
    await page.keyboard.press("Enter");
    expect(await trajectoryCounts(page)).toEqual([2]);
  });
});

describe("cancelling", () => {
  it("stops an upload", async () => {
    const page = await openPage();
    await page.route("**/api/jobs?*", () => {});
    await drop(page, MAIN_FILE);
    await page.getByRole("progressbar", { name: "Uploading…" }).waitFor();
    const [aborted] = await Promise.all([
      page.waitForEvent("requestfailed"),
      page.getByRole("button", { name: "Cancel" }).click(),
    ]);
    expect(aborted.failure()?.errorText).toBe("net::ERR_ABORTED");
    await page.locator(".drop").waitFor();
    expect(await page.getByRole("alert").count()).toBe(0);
  });

  it("shows a job's progress, and deletes the job", async () => {
    const page = await openPage();
    // A sample is read too quickly to be seen, so the job is reported as running.
    const running = { name: "logs", status: "running", progress: { phase: "reading", done: 500, total: 2000 } };
    await page.route("**/api/jobs/**", (route) =>
      route.request().method() === "GET" ? route.fulfill({ json: running }) : route.continue(),
    );
    await drop(page, MAIN_FILE);
    expect(await page.getByRole("progressbar", { name: "Reading 500 / 2,000" }).getAttribute("value")).toBe("0.25");
    await expectAccessible(page);
    const route = jobRoute(page);
    expect((await page.request.get(route)).status()).toBe(200);
    await page.getByRole("button", { name: "Cancel" }).click();
    await page.locator(".drop").waitFor();
    expect((await page.request.get(route)).status()).toBe(404);
  });
});

describe("preferences", () => {
  it("follow the browser's at first, and are remembered once switched", async () => {
    const page = await openPage({ language: "zh", theme: "dark" });
    const look = async () => [
      await page.locator("h1").textContent(),
      await page.locator("html").getAttribute("lang"),
      await background(page),
    ];
    expect(await look()).toEqual(["看清智能体到底做了什么", "zh-CN", "rgb(17, 19, 24)"]);
    await page.getByRole("button", { name: "English" }).click();
    await page.getByRole("button", { name: "Light", exact: true }).click();
    const switched = ["See what an agent really did", "en", "rgb(246, 247, 249)"];
    expect(await look()).toEqual(switched);
    await page.reload();
    expect(await look()).toEqual(switched);
  });
});

describe("the keyboard", () => {
  it("reaches the start page's controls in order, and opens the file dialog", async () => {
    const page = await openPage();
    const chooser = page.waitForEvent("filechooser");
    for (const name of ["trajkit", "中文", "Dark", "Choose files"]) {
      await page.keyboard.press("Tab");
      expect(await focused(page)).toBe(name);
    }
    await page.keyboard.press("Enter");
    expect((await chooser).isMultiple()).toBe(true);
  });

  it("moves through the session list with the arrows, and leaves it with one Tab", async () => {
    const page = await openPage();
    await openList(page);
    await page.getByLabel("Filter 3 sessions").focus();
    for (const key of ["Tab", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"]) await page.keyboard.press(key);
    await expect.poll(() => page.locator(".session-list [aria-current]").textContent()).toContain("passes-claude-code");
    await page.keyboard.press("Tab");
    expect(await page.locator(".session-list :focus").count()).toBe(0);
  });
});

describe("the session list", () => {
  it("is filtered, and says when nothing matches", async () => {
    const page = await openPage();
    await openList(page);
    const list = page.getByRole("navigation", { name: "Sessions" });
    await list.getByRole("searchbox").fill(" OpenClaw ");
    await expect.poll(() => list.getByRole("link").count()).toBe(1);
    await list.getByRole("searchbox").fill("no such name");
    expect(await list.getByRole("status").textContent()).toBe("No session matches.");
  });

  it("keeps its place over a reload and Back", async () => {
    const page = await openPage();
    await openList(page);
    const current = () => page.locator(".session-list [aria-current]").textContent();
    await page.locator(".session-list a").last().click();
    await page.reload();
    expect(await current()).toContain("passes-openclaw");
    await page.goBack();
    await expect.poll(current).toContain("fails-claude-code");
  });
});

it.each([
  ["en", "light"],
  ["zh", "dark"],
] as const)("has an accessible start page and session list in %s and %s", async (language, theme) => {
  const page = await openPage({ language, theme, args: ["--root", "samples"] });
  await page.locator("#path").waitFor();
  await expectAccessible(page);
  await openList(page);
  await page.locator(".session-list").waitFor();
  await expectAccessible(page);
});

describe("a zip from Chinese Windows", () => {
  async function open(language: "en" | "zh") {
    const zip = await zipWithRawNames(["b3b1cfab", "b3b1cfab2e747874"]);
    const page = await openPage({ language });
    await upload(page, join(folderWith({ "a.zip": zip }), "a.zip"));
    return page;
  }

  it("has its names in Chinese on the Chinese page", async () => {
    const page = await open("zh");
    await page.getByText("潮汐.txt").first().waitFor();
    expect(await page.getByText("--zip-encoding").count()).toBe(0);
  });

  it("is explained on the English one", async () => {
    const page = await open("en");
    expect(await page.locator(".notice.warn").first().textContent()).toContain("--zip-encoding");
    await expectAccessible(page);
  });
});
