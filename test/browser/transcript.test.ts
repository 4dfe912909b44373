import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { act, answer, ask } from "../qc-support.js";
import { folderWith, sample } from "../support.js";
import { expectAccessible } from "./support.js";
import { BOTH, expectOnScreen, exported, filler, press, runOf, served, statusOf } from "./transcript-support.js";

const MARKUP = '</script><!--<script>document.title="ran"</script><img src="x"><b>bold</b>';

describe.each(BOTH)("%s", (_, open) => {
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
      runOf(
        ask("Go."),
        answer("## Hm\n- `a` [b](https://example.com)", { thinking: "Go on." }),
        act("Edit", { file_path: "a", old_string: "x = 1", new_string: "x = 2" }),
        act("Bash", { command: "x" }, "no", true),
        filler(9),
      ),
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
  const link = await page.locator(".entry > .heading a").last().getAttribute("href");
  await page.getByRole("slider").click({ position: { x: 1, y: 5 } });
  await expectOnScreen(page, '.result:has-text("text 0")');
  await page.goto(new URL(link, page.url()).href);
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
