import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { act, answer, ask, recordsIn } from "../qc-support.js";
import { filesUnder, folderWith, sample, trajkit } from "../support.js";
import { expectAccessible, openPage, upload } from "./support.js";

const MARKUP = '</script><!--<script>document.title="ran"</script><img src="x"><b>bold</b>';
const runOf = (...entries) => join(folderWith({ "run.jsonl": recordsIn("claude-code", entries) }), "run.jsonl");
const filler = (count) => Array.from({ length: count }, (_, n) => act("Read", { file_path: `${n}.ts` }, `text ${n}`));

async function served(input, options = {}) {
  const page = await openPage({ args: ["--show-content"], ...options });
  await upload(page, input);
  await page.locator('.tabs a[href*="/transcript/"]').click();
  await page.locator(".entry .heading").first().waitFor();
  return page;
}

async function exported(input, options = {}) {
  const out = folderWith();
  expect(trajkit(["convert", input, "--to", "html", "--out", `${out}/pages/`]).code).toBe(0);
  const page = await openPage({ args: ["--show-content"], ...options });
  await page.goto(pathToFileURL(filesUnder(out).find((name) => name.endsWith(".html"))).href);
  await page.locator(".entry .heading").first().waitFor();
  return page;
}

const press = (page, name) => page.getByRole("button", { name }).click();
const statusOf = (page, position) => expect.poll(() => page.locator(".stepper span").nth(position).textContent());

async function expectOnScreen(page, selector) {
  const view = await page.locator(".transcript-rows").boundingBox();
  const { y, height } = await page.locator(selector).boundingBox();
  expect([y >= view.y, y + height <= view.y + view.height]).toEqual([true, true]);
}

describe.each([
  ["served", served],
  ["exported", exported],
])("%s", (_, open) => {
  test("markup stays text, and terminal colours go", async () => {
    const page = await open(
      runOf(ask(MARKUP), act(MARKUP, { a: MARKUP }, `\x1b[1;31m${MARKUP}\x1b[0m`), answer(MARKUP)),
    );
    expect(await page.locator(":is(.said, .call) .text").allTextContents()).toEqual([
      MARKUP,
      `a: "${MARKUP}"`,
      MARKUP,
      MARKUP,
    ]);
    expect(await page.locator(".transcript :is(img, script, .text b)").count()).toBe(0);
    expect(await page.title()).not.toBe("ran");
  });

  test("search steps through folded, clipped and distant text", async () => {
    const long = `${"line\n".repeat(500)}NEEDLE(2)`;
    const thought = answer("Looking.", { thinking: "needle(1)" });
    const page = await open(
      runOf(ask("Go."), thought, filler(200), act("Bash", { command: "cat" }, long), answer("Needle(3)")),
    );
    expect(await page.locator(".entry").count()).toBeLessThan(50);
    await page.getByRole("searchbox", { name: "Search the transcript" }).fill("needle(");
    for (const [button, status, text] of [
      [undefined, "1 / 3", "needle("],
      ["Next match", "2 / 3", "NEEDLE("],
      ["Previous match", "1 / 3", "needle("],
      ["Previous match", "3 / 3", "Needle("],
    ]) {
      if (button) await press(page, button);
      await statusOf(page, 0).toBe(status);
      expect(await page.locator("mark.current").textContent()).toBe(text);
      await expectOnScreen(page, "mark.current");
    }
    await press(page, "Show all 2,509 characters");
    expect(await page.locator(".result .text").last().textContent()).toBe(long);
  });

  test("a finding stands at its call", async () => {
    const failing = act("Bash", { command: "make tides" }, "no such target", true);
    const page = await open(runOf(ask("Go."), filler(100), failing, filler(100), answer("Done.")));
    const finding = '.entry:has(.request:has-text("make tides")) .finding.current';
    const count = Number.parseInt(await page.locator(".stepper span").last().textContent(), 10);
    for (let step = 0; step < count && (await page.locator(finding).count()) === 0; step++)
      await press(page, "Next finding");
    expect(await page.locator(`${finding} b`).textContent()).toBe("R2a");
    await expectOnScreen(page, finding);
  });

  test.each([
    { language: "en", theme: "light" },
    { language: "zh", theme: "dark" },
  ])("it is accessible in $language and $theme", async (options) => {
    const page = await open(
      runOf(ask("Go."), answer("Hm.", { thinking: "Go on." }), act("Bash", { command: "x" }, "no", true), filler(9)),
      options,
    );
    await page.locator(".transcript input").fill("go");
    await page.locator("mark.current").waitFor();
    await expectAccessible(page);
  });
});

test("a subagent is folded under the call that started it", async () => {
  const page = await exported(sample("claude-code/session"));
  await page.locator(".transcript-rows").press("End");
  const fold = page.locator(".slot:has(.call) + .slot .fold.subagent");
  expect(await page.locator(".rail.subagent").count()).toBe(0);
  await fold.click();
  expect(await page.locator(".slot:has(.rail.subagent) .heading b").first().textContent()).toBe("Task");
});

test("the address marks a message, and the timeline leads to another", async () => {
  const page = await served(runOf(ask("Go."), filler(100), answer("Done.")));
  await page.getByRole("slider").press("End");
  await expectOnScreen(page, '.said:has-text("Done.")');
  const id = (await page.locator(".entry > .heading > :last-child").last().textContent()).split(" ").at(-1);
  await page.getByRole("slider").click({ position: { x: 1, y: 5 } });
  await expectOnScreen(page, '.result:has-text("text 0")');
  await page.goto(`${page.url()}/${id}`);
  expect(await page.locator(".entry[aria-current] .text").first().textContent()).toBe("Done.");
  await expectOnScreen(page, ".entry[aria-current]");
});

test("a tools.json adds its findings", async () => {
  const page = await served(runOf(ask("Go."), act("tide", { port: 5 }), answer("Done.")));
  const schema = { type: "object", properties: { port: { type: "string" } } };
  const folder = folderWith({ "tools.json": { tools: { tide: { schema } } } });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, "Add tools.json")]);
  await chooser.setFiles(join(folder, "tools.json"));
  await page.getByRole("button", { name: "Remove tools.json" }).waitFor();
  expect(await page.locator(".entry:has(.call) .finding.bad b").allTextContents()).toContain("R1");
});
