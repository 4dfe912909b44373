import fc from "fast-check";
import { expect, test } from "vitest";
import { holds } from "../../../test/fuzz.js";
import { outline, readOne } from "../../../test/support.js";

/** Lines that look like Markdown's marks or aider's own, and are not. */
const LOOK_ALIKES = ["#### Step", "> note", ">", "# Title", "  x = 1", "北京。", "<<<< a", "==== b", "--- c", ""];
const linesFrom = (lines) => fc.array(fc.constantFrom(...lines), { maxLength: 4 });
const ended = (lines) => lines.map((line) => `${line}\n`).join("");

const code = linesFrom([...LOOK_ALIKES, "```", "```py", "b.py"]).map(ended);
const edit = fc.record({ path: fc.constantFrom("a.py", "src/北.ts", "a b.md"), search: code, replace: code });
const turn = fc.record({
  prompt: linesFrom(LOOK_ALIKES).map((lines) => ["Do", ...lines, "it"]),
  prose: linesFrom(LOOK_ALIKES).map((lines) => ["Well,", ...lines, "like this."].join("\n")),
  edits: fc.array(edit, { maxLength: 3 }),
  pathInFence: fc.boolean(),
});

/** As aider writes a turn: its own lines end in two spaces, and the reply stands between blank lines. */
function written({ prompt, prose, edits, pathInFence }) {
  const own = (mark, lines) => ended(lines.map((line) => `${mark} ${line}  `));
  const blocks = edits.map(({ path, search, replace }) => {
    const head = pathInFence ? ["```py", path] : [path, "```py"];
    return `${ended(head)}<<<<<<< SEARCH\n${search}=======\n${replace}>>>>>>> REPLACE\n\`\`\`\n\n`;
  });
  const output = ["Tokens: 9 sent, 2 received.", ...new Set(edits.map(({ path }) => `Applied edit to ${path}`))];
  return `\n${own("####", prompt)}\n${prose}\n\n${blocks.join("")}${own(">", output)}`;
}

const told = ({ prompt, prose, edits }) => [
  `human: ${prompt.join("\n")}`,
  `model: ${[prose, ...edits.map((args) => `edit(${JSON.stringify(args)})`)].join(" | ")}`,
  ...edits.map(({ path }) => `tool: edit gave Applied edit to ${path}`),
];

test("a chat gives the prompts, replies and edits that were written", () =>
  holds(
    fc.asyncProperty(
      fc.array(turn, { minLength: 1, maxLength: 3 }),
      fc.constantFrom("\n", "\r\n"),
      async (turns, end) => {
        const start = "\n# aider chat started at 2025-03-02 09:00:00\n\n> Model: m with diff edit format  \n";
        const { model, inspection } = await readOne({
          "a.md": (start + turns.map(written).join("")).replaceAll("\n", end),
        });
        expect(outline(model)).toEqual(turns.flatMap(told));
        expect(inspection.verdict).toBe("ok");
      },
    ),
    100,
  ));
