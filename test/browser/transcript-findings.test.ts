// The verdict, its gaps and the findings, and the address that leads to them.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { act, answer, ask, raw, recordsIn } from "../qc-support.js";
import { folderWith } from "../support.js";
import { openPage, upload } from "./support.js";
import { BOTH, expectOnScreen, exported, filler, press, runOf, served, statusOf } from "./transcript-support.js";

const failing = (target) => act("Bash", { command: `make ${target}` }, "no such target", true);
const textOf = (page, selector) => expect.poll(() => page.locator(selector).allTextContents());

/** Line 122 is not JSON, line 124 has an unknown type, and the last is cut off. */
function damagedRun() {
  const entries = [ask("Go."), ...filler(60).flat(), answer("Before."), answer("After."), ...filler(60).flat()];
  const lines = recordsIn("claude-code", entries).map((record) => JSON.stringify(record));
  lines.splice(121, 0, "{broken");
  lines.splice(123, 0, '{"type":"tide-report"}');
  return join(folderWith({ "run.jsonl": `${lines.join("\n")}\n{"type":"assi` }), "run.jsonl");
}

/** One file, with a subagent in it whose last reply is far down. */
function delegatingRun() {
  const prompt = "Sound the channel.";
  const call = act("Task", { description: "Chart the estuary", prompt, subagent_type: "general-purpose" });
  const [asked, called, ...rest] = recordsIn("claude-code", [ask("Go."), ...call, answer("Done.")]);
  const side = recordsIn("claude-code", [ask(prompt), ...filler(40).flat(), answer("The channel is deep.")]).map(
    ({ uuid, parentUuid, message, ...record }) => ({
      ...{ ...record, isSidechain: true, uuid: `s${uuid}`, parentUuid: parentUuid && `s${parentUuid}` },
      message: { ...message, id: message.id && `s${message.id}` },
    }),
  );
  return join(folderWith({ "run.jsonl": [asked, called, ...side, ...rest] }), "run.jsonl");
}

describe.each(BOTH)("%s", (_, open) => {
  test("a partial session says why and what to do, and marks each gap where it lies", async () => {
    const page = await open(damagedRun(), { language: "zh", code: 1 });
    expect(await page.locator(".verdict").textContent()).toMatch(
      /未能完整读取.*不是合法的 JSON.*tide-report.*下一步：/,
    );
    expect(await page.locator(".gate").textContent()).toMatch(/质检.*不通过.*截断/);
    await page.locator(".verdict").getByRole("button", { name: "run.jsonl:122" }).click();
    await page.reload();
    await textOf(page, "[aria-current] .gap code").toEqual(["run.jsonl:122"]);
    await expectOnScreen(page, "[aria-current] .gap");
    expect(await page.locator("[aria-current] .finding b").allTextContents()).toContain("parseable");
    await textOf(page, ".gap code, .said.model").toEqual(["run.jsonl:122", "Before.", "run.jsonl:124", "After."]);
    await page.goto(page.url().replace(/gap=.*/, "line=124"));
    await textOf(page, "[aria-current] .gap code").toEqual(["run.jsonl:124"]);
    await page.locator(".transcript-rows").press("End");
    await textOf(page, ".slot:last-child .gap").toEqual([expect.stringContaining("被截断")]);
  });

  test("findings are explained and filtered, and the address keeps the one that was stepped to", async () => {
    const page = await open(
      runOf(
        ask("Go."),
        failing("a"),
        filler(80),
        failing("b"),
        filler(79),
        act("Bash", { command: "grep x y" }, "Exit code 1", true),
        answer("Done."),
      ),
    );
    expect(await page.locator(".facts").textContent()).toContain(
      "162 tool calls · 2 of 162 that ran failed · 1 empty search",
    );
    await page.getByRole("combobox", { name: "Which findings" }).selectOption("R2a");
    await statusOf(page, 1).toBe("2 findings");
    await press(page, "Previous finding");
    await page.reload();
    await statusOf(page, 1).toBe("2 / 2 findings");
    const current = '.entry:has-text("make b") .finding.current';
    await expectOnScreen(page, current);
    expect(await page.locator(current).innerText()).toMatch(
      /A tool returned an error.*hard event: It certainly happened.*marked as failed/s,
    );
  });

  test("a match and a message come back on reload and Back, also inside a subagent", async () => {
    const page = await open(delegatingRun());
    const fold = page.locator(".fold.subagent");
    expect(await fold.textContent()).toContain("Chart the estuary");
    await fold.click();
    const task = ".slot:has(.rail.subagent) >> nth=0";
    await page.locator(task).locator("a.place").click();
    const address = page.url();
    expect(address).toMatch(/[#/]sub1\.m0$/);
    await page.reload();
    await expectOnScreen(page, ".rail.subagent + [aria-current]");

    await page.getByRole("searchbox", { name: "Search the transcript" }).fill("channel");
    await statusOf(page, 0).toMatch(/^1 \//);
    await press(page, "Previous match");
    const status = await page.locator(".stepper span").first().textContent();
    await page.locator(".entry:has(mark.current) a.place").first().click();
    await statusOf(page, 0).toMatch(/^– \//);
    await page.goBack();
    for (const next of [() => page.reload(), () => undefined]) {
      await statusOf(page, 0).toBe(status);
      await expectOnScreen(page, "mark.current");
      await next();
    }
  });

  test("a reload keeps the place that was scrolled to", async () => {
    const page = await open(runOf(ask("Go."), filler(100), answer("Done.")));
    await page.locator(".transcript-rows").press("End");
    await expect.poll(() => page.evaluate(() => history.state?.transcript?.row)).toBeGreaterThan(50);
    await page.reload();
    await expectOnScreen(page, '.result:has-text("text 98")');
  });

  test("a notice of an error says that the model never got it", async () => {
    const message = { role: "assistant", model: "<synthetic>", content: [{ type: "text", text: "Overloaded" }] };
    const page = await open(runOf(ask("Go."), raw({ type: "assistant", isApiErrorMessage: true, message })));
    expect(await page.locator('.entry:has-text("not sent to the model") .fold .clip').allTextContents()).toEqual([
      "Overloaded",
    ]);
  });
});

test("with text hidden, findings keep their names and calls their actions", async () => {
  const page = await exported(runOf(ask("Go."), failing("tides")), { flags: ["--redact", "anchor"] });
  const names = await page.locator(".finding strong").allTextContents();
  expect(names).toEqual(expect.arrayContaining(["A tool returned an error", "Too few distinct tools"]));
  expect(await page.locator(".transcript").textContent()).not.toContain("tides");
  expect(await page.locator(".request .action").count()).toBe(1);
});

test("a copy's transcript says that the batch's check failed it", async () => {
  const records = recordsIn("claude-code", [ask("Go."), answer("Done.")]);
  const folder = folderWith({ "a.jsonl": records, "b.jsonl": records });
  const page = await served([join(folder, "a.jsonl"), join(folder, "b.jsonl")]);
  await page.goto(page.url().replace(/transcript.*/, "transcript/1"));
  await textOf(page, ".finding b").toContain("duplicate-runs");
});

test("a refused file gives its reason, and leads to the model view", async () => {
  const page = await openPage();
  await upload(page, join(folderWith({ "tides.json": { tides: [{ port: "Brest" }] } }), "tides.json"));
  await page.locator('.tabs a[href*="/transcript"]').click();
  await textOf(page, ".refused").toEqual([expect.stringMatching(/fits no source.*Next step: /)]);
  expect(await page.getByRole("alert").count()).toBe(0);
  await page.locator(".refused a").click();
  await page.locator(".model-summary").waitFor();
});
