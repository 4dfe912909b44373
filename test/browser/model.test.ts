import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { describe, expect, it } from "vitest";
import { CLASS_NAMES } from "../../src/model/metamodel.js";
import { folderWith, sample } from "../support.js";
import { expectAccessible, openPage, upload } from "./support.js";

const OK = sample("mini-swe-agent/fix-slug.traj.json");
const PARTIAL = sample("dsh/partial-compaction-recovery.jsonl");
const REJECTED = sample("refused/stranger.json");

const fileWith = (content: unknown) => join(folderWith({ "log.jsonl": content }), "log.jsonl");
const chatOf = (length: number) =>
  fileWith([{ messages: Array.from({ length }, (_, n) => ({ role: n % 2 ? "assistant" : "user", content: "a" })) }]);
const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const chooseClass = (page: Page, name: string) => page.getByRole("button", { name: new RegExp(`^${name} `) }).click();

/** Waits until the visible text of what a selector finds, with its spaces collapsed, is as expected. */
const expectTexts = (page: Page, selector: string, texts: string[]) =>
  expect
    .poll(async () => (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim()))
    .toEqual(texts);

async function open(path: string | string[], options?: Parameters<typeof openPage>[0]) {
  const page = await openPage(options);
  await upload(page, path);
  await page.getByRole("link", { name: /^(Model|模型)$/ }).click();
  return page;
}

describe("the verdict", () => {
  it("gives an ok file's work, tokens, signals and grades", async () => {
    const page = await open(OK);
    await expectTexts(page, ".model-summary header .badge", ["● ok"]);
    await expectTexts(page, ".model-figures > div", [
      "Human turns 1",
      "Replies 4",
      "Tool calls 4",
      "Tool errors 1",
      "Input tokens 2,200",
      "Output tokens 126",
    ]);
    await expectTexts(page, ".model-classes button:has(.good, .info)", [
      "Trajectory 1 ● ok",
      "Turn 1 ◐ derivable",
      "Step 4 ◐ derivable",
      "Message 10 ● ok",
      "Part 14 ● ok",
    ]);
    expect((await page.locator(".model-classes .clip").allInnerTexts()).sort()).toEqual(CLASS_NAMES.toSorted());
    await page.getByText("chosen").click();
    const { sources } = await (await page.request.get("/api/catalogue")).json();
    const { faces } = sources.find(({ id }) => id === "mini-swe-agent");
    const origins = faces.find(({ id }) => id === "tool-calls").signals.map(({ origin }) => origin.replaceAll("`", ""));
    await expectTexts(page, ".model-candidate[open] li p", origins);
    await expectAccessible(page);
  });

  it("gives the reasons of a partial file, its next step and the meaning of classes in Chinese", async () => {
    const page = await open(PARTIAL, { language: "zh", theme: "dark" });
    const reasons = await page.locator(".model-reasons li").allInnerTexts();
    expect(reasons).toEqual(
      [9, 12].map((line) => expect.stringMatching(new RegExp(`^\\p{sc=Han}.*。 \\S+jsonl:${line}$`, "u"))),
    );
    expect(await page.locator(".model-summary .notice").first().innerText()).toMatch(/^下一步：\p{sc=Han}/u);
    await expectTexts(page, ".model-about >> nth=0", ["会话：智能体程序保存的一次对话。"]);
    await expectTexts(page, ".model-legend li", ["12 已转换", "7 噪声", "0 重复", "0 未知", "0 损坏"]);
    await expectTexts(page, ".model-classes button:has(.warn) .clip", ["Message", "CompactionRecord", "ContextEpoch"]);
    await chooseClass(page, "Step");
    await expectAccessible(page);
  });

  it("lists unknown and damaged records with their places", async () => {
    const whole = readFileSync(sample("dsh/compaction.jsonl"), "utf8");
    const page = await open(fileWith(`${whole}{"type":"weather/report","seq":20,"data":{}}\n{"type":"us`));
    for (const name of ["cut off", "weather/report"]) await region(page, "Ledger").getByText(name).click();
    await expectTexts(page, "[aria-label=Ledger] details[open]", [
      "damaged cut off at the end of the file × 1 log.jsonl:23",
      "unknown type weather/report × 1 log.jsonl:22",
    ]);
  });

  it("never shows unknown tokens as 0", async () => {
    const page = await open(chatOf(2));
    await expectTexts(page, ".model-figures > :has(.model-absent)", [
      "Input tokens not recorded",
      "Output tokens not recorded",
    ]);
  });

  it("gives a refusal's next step, candidates and shape", async () => {
    const page = await open(REJECTED);
    await expectTexts(page, ".model-reasons li", ["It fits no source: none reaches a score of 0.55."]);
    await expectTexts(page, ".model-summary .notice", [
      "Next step: If you know what wrote it, choose that source below.",
    ]);
    expect(await region(page, "Candidates").innerText()).toContain("No signal of any source was hit.");
    await expectTexts(page, "tr:has-text('$.contacts')", ["$.contacts object 1", "$.contacts.* string 2"]);
    expect(await page.getByRole("tree").count()).toBe(0);
    await expectAccessible(page);
  });

  it("marks a forced source, and undoes it", async () => {
    const page = await open(REJECTED);
    await page.getByLabel("Read it as").selectOption("codex");
    await page.getByRole("button", { name: "Force this source" }).click();
    await expectTexts(page, ".model-summary header .badge", ["○ rejected", "! FORCED"]);
    await expectTexts(page, ".model-legend .warn", ["1 unknown"]);
    await expectAccessible(page);
    await page.getByRole("button", { name: "Undo" }).click();
    await expectTexts(page, ".model-reasons li", ["It fits no source: none reaches a score of 0.55."]);
    expect(await page.getByText(/FORCED/).count()).toBe(0);
  });
});

describe("the instance tree", () => {
  it("highlights a class's instances, opens the way to the first, and clears on a second click", async () => {
    const page = await open(OK);
    await chooseClass(page, "Message");
    await expectTexts(page, ".element.highlighted strong", Array(10).fill("Message"));
    await chooseClass(page, "Part");
    await expectTexts(page, ".element.highlighted strong", Array(14).fill("Part"));
    await expectTexts(page, ".element.highlighted[aria-selected=true] strong", ["Part"]);
    await expectTexts(page, ".model-fields dd >> nth=0", ["fix-slug.traj.json#/messages/0"]);
    await expectAccessible(page);
    await chooseClass(page, "Part");
    await expectTexts(page, ".highlighted", []);
  });

  it("highlights the instances of every thread, and names a subagent by its task", async () => {
    const page = await openPage({ args: ["--root", "samples", "--show-content"] });
    await page.getByLabel("Or read a path").fill("claude-code/session");
    await page.keyboard.press("Enter");
    await page.getByRole("link", { name: "Model", exact: true }).click();
    await page.getByRole("treeitem", { name: /^Trajectory Find offset uses/ }).waitFor();
    await chooseClass(page, "Part");
    const total = Number(await page.locator(".model-classes [aria-pressed=true] .number").innerText());
    await expectTexts(page, ".element.highlighted strong", Array(total).fill("Part"));
  });

  it("opens no more than a few thousand rows, and says so", async () => {
    const page = await open(chatOf(5000));
    await chooseClass(page, "Message");
    expect(await page.locator(".model-classes [role=status]").innerText()).toContain("2,000 of 5,000");
  });

  it("follows a reference", async () => {
    const page = await open(OK);
    await chooseClass(page, "Step");
    await region(page, "Selected element").getByRole("button").first().click();
    await expectTexts(page, "[aria-selected=true]:focus strong", ["Turn"]);
  });

  it("reaches the last of 50,000 messages by keyboard, through pages", async () => {
    const page = await open(chatOf(50_000));
    await page.getByRole("treeitem", { name: "messages 50,000" }).focus();
    // The tree ends with the epochs, just below the messages.
    const steps: [string[], string][] = [
      [["ArrowRight", "ArrowRight"], "messages 1–10,000"],
      [["End", "ArrowUp"], "messages 40,001–50,000"],
      [["Enter", "End", "ArrowUp"], "messages 49,901–50,000"],
    ];
    for (const [keys, reached] of steps) {
      for (const key of keys) await page.keyboard.press(key);
      await expectTexts(page, ":focus", [reached]);
    }
    for (const key of ["Space", "End", "ArrowUp"]) await page.keyboard.press(key);
    await expectTexts(page, ".model-fields dd >> nth=0", ["log.jsonl#/messages/49999"]);
    expect(await page.getByRole("treeitem").count()).toBeLessThan(250);
    await page.keyboard.press("ArrowLeft");
    await expectTexts(page, ":focus", ["messages 49,901–50,000"]);
  });
});
