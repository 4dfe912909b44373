// How texts, calls and edits read.
import { describe, expect, test } from "vitest";
import { act, answer, ask } from "../qc-support.js";
import { BOTH, expectOnScreen, exported, filler, press, runOf, statusOf } from "./transcript-support.js";

const REPLY = `## Tides

**注意：**先运行 \`make tides\` first.

7. spring
9. neap

> calm

| port | height |
| --- | --: |
| Brest | 7.1 |

\`\`\`py
print("<b>")
\`\`\`

[tables](https://example.com/t) [run](javascript:alert(1)) [file](src/a.py) ![map](https://example.com/m.png)
<img src="https://example.com/i.png">`;

const textsOf = (page, selector) => page.locator(selector).allTextContents();
const find = (page, text) => page.getByRole("searchbox", { name: "Search the transcript" }).fill(text);

describe.each(BOTH)("%s", (_, open) => {
  test("a reply is rendered, loads nothing, and is one click from its source", async () => {
    const page = await open(runOf(ask("Go."), answer(REPLY)));
    expect(await textsOf(page, ".markdown :is(h4, strong, code, li, blockquote, td, pre)")).toEqual([
      ...["Tides", "注意：", "make tides", "spring", "neap", "calm", "Brest", "7.1", 'print("<b>")'],
    ]);
    expect(
      await page
        .locator(".markdown li")
        .last()
        .evaluate((item) => item.style.listStyleType),
    ).toBe('"9. "');
    const addresses = await page.locator(".markdown a").evaluateAll((links) => links.map(({ href }) => href));
    expect(addresses).toEqual(["t", "m.png", "i.png"].map((name) => `https://example.com/${name}`));
    expect(await page.locator(".markdown").last().textContent()).toContain(
      "tables (https://example.com/t) [run](javascript:alert(1)) file (src/a.py)",
    );
    expect(await page.locator(".transcript img").count()).toBe(0);
    await page.getByRole("button", { name: "Raw" }).last().click();
    expect(await textsOf(page, ".said.model .text:not(.markdown)")).toEqual([REPLY]);
  });

  test("a prompt keeps its tags and lines, and output stays plain", async () => {
    const prompt = "<task>\nMend __init__.py\n  and *.md\n</task>";
    const page = await open(runOf(ask(prompt), act("Bash", { command: 'grep "a\\b" x' }, "# **plain**")));
    expect(await page.locator(".said.human").innerText()).toBe(prompt);
    expect(await textsOf(page, ".call .text")).toEqual(['grep "a\\b" x', "# **plain**"]);
  });

  test("search marks rendered text, across markup and far down", async () => {
    const page = await open(runOf(ask("Go."), answer(`${REPLY}\n\n${"- item\n".repeat(300)}- **last** word`)));
    for (const [text, marks] of [
      ["运行 make tides first", "运行 make tides first"],
      ["last word", "last word"],
      ["## Tides", "Tides"],
      ["--:", "--:"],
    ]) {
      await find(page, text);
      await expect.poll(async () => (await textsOf(page, "mark.current")).join("")).toBe(marks);
      await expectOnScreen(page, "mark.current >> nth=0");
    }
  });

  test("edits are diffs, which search reaches", async () => {
    const kept = "keep\n".repeat(50);
    const patch = "*** Begin Patch\n*** Update File: b.py\n@@\n same\n-ebb\n+flood\n*** End Patch";
    const page = await open(
      runOf(
        ask("Go."),
        act("Edit", { file_path: "a.py", old_string: `buoy\n${kept}x = 1`, new_string: `buoy\n${kept}x = 2` }),
        act("Bash", { command: `apply_patch <<'E'\n${patch}\nE` }),
      ),
    );
    expect(await textsOf(page, ".diff :is(code, del, ins)")).toEqual([
      "a.py",
      "x = 1",
      "x = 2",
      "b.py",
      "ebb",
      "flood",
    ]);
    for (const [text, place] of [
      ["buoy", ".kept"],
      ["flood", "ins"],
      ["old_string", ".request > .text"],
    ]) {
      await find(page, text);
      await expect.poll(() => textsOf(page, `${place} mark.current`)).toEqual([text]);
    }
  });

  test("actions are named on calls, and lettered on the timeline", async () => {
    const calls = [act("Read", { file_path: "a" }), act("Bash", { command: "sed -i s/a/b/ a && pytest" })];
    const page = await open(runOf(ask("Go."), calls.flat(), answer("Done.")));
    expect(await textsOf(page, ".request .action")).toEqual(["read", "edit", "test"]);
    expect(await textsOf(page, ".actions .sign")).toEqual(["R", "E", ""]);
    await press(page, "test 1");
    expect(await textsOf(page, ".actions .sign")).toEqual(["", "T", ""]);
  });
});

test("of 10 MB only a clip is drawn, until all of it is asked for", async () => {
  const long = `${"- **tide** table\n".repeat(600_000)}slack`;
  const page = await exported(runOf(ask("Go."), answer(long)));
  expect(await page.locator(".markdown li").count()).toBeLessThan(100);
  await find(page, "slack");
  await statusOf(page, 0).toBe("1 / 1");
  await press(page, /^Show all/);
  expect(await page.locator(".said.model .text").evaluate((text) => text.textContent.length)).toBe(long.length);
});

test("at 390 px nothing is wider than the screen", async () => {
  const edit = act("Write", { file_path: `/${"deep/".repeat(30)}a.py`, content: "x".repeat(300) });
  const page = await exported(runOf(ask("Go."), answer(REPLY), edit, filler(60)), { language: "zh" });
  await page.setViewportSize({ width: 390, height: 1600 });
  await page.locator(".diff").waitFor();
  const overflowing = (boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.className);
  await expect.poll(() => page.locator("html, main, .transcript-rows, .call").evaluateAll(overflowing)).toEqual([]);
});
