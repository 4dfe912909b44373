import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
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
  const named = { ...model, provenance: { ...model.provenance, input: "run.jsonl" } };
  expect(dataIn(text).model).toEqual(JSON.parse(JSON.stringify(named)));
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

const converted = (...options: string[]) => pageOf(folderWith(files), options);

function pageOf(input: string, options: string[] = []) {
  const out = folderWith();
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

test("without a title it is named by its prompt, or else its file, and never holds the sender's folders", () => {
  const folder = folderWith({
    "mei-lin/asked.jsonl": recordsIn("claude-code", [ask("Mend the\ntide table."), answer("Done.")]),
    "mei-lin/unasked.jsonl": recordsIn("claude-code", [answer("Done.")]),
  });
  for (const [name, title] of Object.entries({
    "asked.jsonl": "Mend the tide table.",
    "unasked.jsonl": "unasked.jsonl",
  })) {
    const page = pageOf(join(folder, "mei-lin", name));
    expect(between(page, "<title>", "</title>")).toBe(title);
    expect(page).not.toContain("mei-lin");
  }
});

test.each([
  ["credentials", [], `ghp_${"a1B2c3D4e5F6g7H8i9"}${"J0k1L2m3N4o5P6q7R8"}`],
  ["secrets", ["--redact", "secrets"], "mei.lin@harbour-office.cn"],
  ["anchor", ["--redact", "anchor"], "high water"],
])("what %s hides is in no command line or diff", (_, options, hidden) => {
  const calls = [
    act("Edit", { file_path: "a.py", old_string: `x = "${hidden}"`, new_string: `y = "${hidden}"` }),
    act("Bash", { command: `cat > b.txt <<'E'\n${hidden}\nend\nE\necho ${hidden}` }),
  ];
  const page = pageOf(folderWith({ "run.jsonl": recordsIn("claude-code", [ask("Go."), ...calls.flat()]) }), options);
  expect(page).not.toContain(hidden);
  expect(Object.keys(dataIn(page).calls)).toHaveLength(options.includes("anchor") ? 0 : 2);
});

test("it carries the licence of each library in it, and is known as trajkit's own output", () => {
  const page = converted();
  for (const name of ["preact", "markdown-it", "diff"])
    expect(page).toContain(readFileSync(`node_modules/${name}/LICENSE`, "utf8").replaceAll("\r", "").trim());
  const { stdout, stderr } = trajkit(["inspect", folderWith({ "page.html": page, ...files })]);
  expect(stdout + stderr).not.toContain("rejected");
});
