import { expect, test } from "vitest";
import { act, ask, recordsIn } from "../../../test/qc-support.js";
import { readOne } from "../../../test/support.js";
import { callViewsOf } from "./call-views.js";

async function viewOf(name, args) {
  const { model } = await readOne({ "run.jsonl": recordsIn("claude-code", [ask("Go."), act(name, args)].flat()) });
  return Object.values(callViewsOf(model))[0];
}

const PATCH = "*** Begin Patch\n*** Update File: a.py\n@@\n keep\n-old\n+new\n*** Delete File: b.py\n*** End Patch";
const PATCHED = [
  { path: "a.py", kind: "change", patch: "@@\n keep\n-old\n+new" },
  { path: "b.py", kind: "delete", patch: "" },
];
const changed = { path: "a.py", kind: "change", removed: "old", added: "new" };

test.each([
  ["Bash", { command: 'grep "a b" x\n', timeout: 5 }, { command: 'grep "a b" x', others: ["timeout"] }],
  ["shell", { command: ["bash", "-lc", "ls 'a b'"] }, { command: "ls 'a b'" }],
  ["shell", { command: ["git", "commit", "-m", "it's done"] }, { command: `git commit -m "it's done"` }],
  ["exec", { input: 'text(await tools.exec_command({"cmd":"echo \\"a\\""}));' }, { command: 'echo "a"' }],
  ["exec", { input: 'await tools.exec_command({ cmd: "rm " + name });' }, undefined],
  ["lookup", { city: "Oslo" }, undefined],
])("the command of %s %j", async (name, args, view) => expect(await viewOf(name, args)).toEqual(view));

test.each([
  [
    "Edit",
    { file_path: "a.py", old_string: "old", new_string: "new", replace_all: true },
    { edits: [changed], others: ["replace_all"] },
  ],
  [
    "edit",
    {
      path: "a.py",
      edits: [
        { oldText: "old", newText: "new" },
        { oldText: "old", newText: "new" },
      ],
    },
    { edits: [changed, changed] },
  ],
  ["write_file", { path: "a.py", content: "new" }, { edits: [{ path: "a.py", kind: "write", added: "new" }] }],
  ["apply_patch", { input: PATCH }, { edits: PATCHED }],
  [
    "apply_diff",
    { path: "a.py", diff: "<<<<<<< SEARCH\n:start_line:4\n-------\nold\n=======\nnew\n>>>>>>> REPLACE" },
    { edits: [{ ...changed, removed: "old\n", added: "new\n" }] },
  ],
  [
    "Bash",
    { command: "git apply <<'E'\n--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-old\n+new\nE\nmake" },
    {
      command: "git apply <<'E'\n--- a/a.py\n+++ b/a.py\n⋯\nE\nmake",
      edits: [{ path: "a.py", kind: "change", patch: "@@ -1 +1 @@\n-old\n+new" }],
    },
  ],
  [
    "Bash",
    { command: "cat > a.py <<'E'\none\ntwo\nE" },
    { command: "cat > a.py <<'E'\n⋯\nE", edits: [{ path: "a.py", kind: "write", added: "one\ntwo\n" }] },
  ],
])("the edits of %s %j", async (name, args, view) => expect(await viewOf(name, args)).toEqual(view));

test.each(["sed -i 's/o.d/new/' a.py", `python -c 'open("a.py", "w").write(make())'`])(
  "%j names its file, and gives no text for it",
  async (command) => {
    expect(await viewOf("Bash", { command })).toEqual({ command, edits: [{ path: "a.py", kind: "change" }] });
  },
);
