import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { act, answer, ask, recordsIn } from "../../test/qc-support.js";
import { filesUnder, folderWith, readOne, trajkit } from "../../test/support.js";
import { written } from "../../test/writer-support.js";
import { htmlWriter } from "./html.js";

const MARKUP = "</script><!--<script></title></style> & \u2028 潮汐";
const files = {
  "run.jsonl": recordsIn("claude-code", [ask(MARKUP), act("Bash", { command: "ls" }, "no", true), answer("Done.")]),
};

const between = (page: string, start: string, end: string) => page.split(start)[1].split(end)[0];
const dataIn = (page: string) => JSON.parse(between(page, 'id="data">', "</script>"));
const hashOf = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

test("the page holds the whole model, and no text in it opens or closes an element", async () => {
  const { model } = await readOne(files);
  model.sessions[0].title = "</title><b>";
  const { text, omitted } = written(htmlWriter, model);
  expect(dataIn(text).model).toEqual(JSON.parse(JSON.stringify(model)));
  expect(text.match(/<\/?(script|style|title)|<!--/gi).join(" ")).toBe(
    "<title </title <style </style <script </script <script </script",
  );
  expect(between(text, "<title>", "</title>")).toBe("&#60;/title&#62;&#60;b&#62;");
  expect(omitted).toEqual({});
});

test("the policy allows its own script and styles, and nothing else", async () => {
  const { text } = written(htmlWriter, (await readOne(files)).model);
  expect(between(text, 'Policy" content="', '"').split("; ")).toEqual([
    "default-src 'none'",
    `script-src ${hashOf(between(text, "<script>", "</script>"))}`,
    `style-src ${hashOf(between(text, "<style>", "</style>"))}`,
    "base-uri 'none'",
    "form-action 'none'",
  ]);
});

function converted(...options: string[]) {
  const [input, out] = [folderWith(files), folderWith()];
  expect(trajkit(["convert", input, "--to", "html", "--out", `${out}/pages/`, ...options]).code).toBe(0);
  return readFileSync(
    filesUnder(out).find((name) => name.endsWith(".html")),
    "utf8",
  );
}

test("the built command writes it, with the findings", () => {
  expect(dataIn(converted()).model.reports.map(({ kind }) => kind)).toEqual(["lint", "quality"]);
});

test("a redacted page holds none of the text", () => {
  expect(converted()).toContain("潮汐");
  expect(converted("--redact", "anchor")).not.toContain("潮汐");
});
