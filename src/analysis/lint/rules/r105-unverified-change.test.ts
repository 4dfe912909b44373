import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { say, use, verdictsOf } from "../../../../test/lint-support.js";
import { folderWith, readOne, trajkit } from "../../../../test/support.js";
import { Run } from "../../../model/run/run.js";
import { behaviourRows } from "../../stats/behaviour.js";
import { lint } from "../lint.js";
import { unverifiedChange } from "./r105-unverified-change.js";

const sh = (command: string, result: string | object = "") => use("Bash", { command }, result);
const edit = (path = "src/tide.py", result: string | object = "Updated.") =>
  use("Edit", { file_path: path, old_string: "a", new_string: "b" }, result);
const write = (path: string, content: string) => use("Write", { file_path: path, content }, "Created.");
const tested = () => [...edit(), ...sh("pytest", "3 passed in 0.1s")];
const finished = (steps: unknown[]) => [say("Fix the tide table."), ...steps, say("Done.", "assistant")];
const REWRITE = "p = 'src/tide.py'\ns = open(p).read()\nopen(p, 'w').write(s.replace('a', 'b'))";

test.each([
  ["a fix after a red run", [edit(), sh("go test ./...", "--- FAIL: TestSum"), edit("tide.go")]],
  ["one more sed", [tested(), sh("sed -i s/a/b/ src/lib.rs"), sh("git diff")]],
  ["a test and then an edit in one call", [sh("mvn test && sed -i s/a/b/ src/main/Tide.java")]],
  ["a program that only edits", [tested(), sh(`python - <<'EOF'\n${REWRITE}\nEOF`)]],
  [
    "a script that only edits, run in the next call",
    [tested(), write("/tmp/fix.py", REWRITE), sh("python /tmp/fix.py")],
  ],
  ["such a script in one call", [sh(`cat > e.py <<'EOF'\n${REWRITE}\nEOF\npython3 e.py && rm e.py`)]],
  ["a shell script that only edits", [write("/tmp/e.sh", "set -e\nsed -i s/a/b/ src/a.go"), sh("bash /tmp/e.sh")]],
  [
    "an edit after a crash in one call",
    [sh("pytest; sed -n -i 's/a/b/;p' a.py", "Traceback (most recent call last):")],
  ],
  [
    "a patch that is applied in the next call",
    [write("p.diff", "--- a/a.go\n+++ b/a.go\n@@\n+b"), sh("git apply p.diff")],
  ],
  ["PowerShell", [tested(), use("powershell", { command: "Set-Content src\\a.ts 'b'" }, "")]],
  ["a run that was not of the change", [edit(), sh("cat src/tide.py"), use("TodoWrite", {}, "ok")]],
])("%s is counted", async (_, steps) => {
  expect(await verdictsOf(unverifiedChange, finished(steps))).toEqual([expect.stringContaining("candidate")]);
});

test.each([
  ["a document or a test", [tested(), edit("docs/tide.md"), edit("tests/test_tide.py")]],
  ["scratch files", [tested(), sh("echo 1 > reproduce.py; rm verify_fix.py; git diff > patch.txt")]],
  ["a failed edit", [tested(), edit("src/tide.py", { status: "error", content: "No match." })]],
  ["an edit and then a run in one call", [sh("sed -i s/a/b/ src/a.js && npx cross-env CI=1 node src/a.js")]],
  ["a program that edits and then tries", [sh(`python - <<'EOF'\n${REWRITE}\nimport tide\nEOF`)]],
  ["a program that edits and then starts another", [sh(`python - <<'EOF'\n${REWRITE}\nos.system("make")\nEOF`)]],
  ["a script that edits and then tries", [write("e.py", `${REWRITE}\nimport tide`), sh("python e.py")]],
  [
    "a script that writes data",
    [write("make_table.py", "open('table.csv', 'w').write('1')"), sh("python make_table.py")],
  ],
  [
    "a script that crashed",
    [write("/tmp/e.py", REWRITE), sh("python /tmp/e.py", "Traceback (most recent call last):")],
  ],
  [
    "a script whose edit is taken back",
    [write("/tmp/e.py", REWRITE), sh("python /tmp/e.py; git checkout src/tide.py")],
  ],
  ["an unknown program", [edit("schema.sql"), sh("sqlite3 tide.db < schema.sql")]],
  ["an import, with no runner", [edit(), sh("pytest", "pytest: command not found"), sh('python -c "import pkg"')]],
  ["a stash and its return", [tested(), sh("git stash"), sh("git stash pop")]],
  ["a script that is then run", [edit("deploy.sh"), sh("./deploy.sh")]],
  ["a request to the local server", [edit(), sh("curl localhost:8000/tides")]],
  ["a look in the browser", [edit("src/App.vue"), use("mcp__playwright__browser_snapshot", {}, "page")]],
])("%s is not", async (_, steps) => {
  expect(await verdictsOf(unverifiedChange, finished(steps))).toEqual([]);
});

test("a run that was cut off is not counted", async () => {
  expect(await verdictsOf(unverifiedChange, [say("Fix it."), tested(), edit()])).toEqual([]);
});

test("a fork that copied the edit is counted by neither check nor stats", async () => {
  const { model } = await readOne({ "run.json": { run_id: "run", steps: finished(edit()) } });
  const countsOf = (run: Run) => [
    lint(run, [unverifiedChange]).findings.length,
    behaviourRows(run, null).filter(({ name }) => name === "unverified").length,
  ];
  expect(countsOf(new Run(model))).toEqual([1, 1]);
  for (const message of model.trajectories[0].messages.slice(0, -1)) message.inherited = true;
  expect(countsOf(new Run(model))).toEqual([0, 0]);
});

test("it is in the JSON report, and no alarm anywhere", () => {
  const cwd = folderWith({ "run.json": { run_id: "run", steps: finished(edit()) } });
  const check = (...flags: string[]) =>
    trajkit(["check", "run.json", "--rules", "R105", "--fail-on", "candidate", ...flags], { cwd });
  const written = (name: string) => readFileSync(join(cwd, name), "utf8");
  const { code, stdout } = check(
    "--sarif",
    "a.sarif",
    "--junit",
    "a.xml",
    "--baseline",
    "base.json",
    "--update-baseline",
  );
  expect(code).toBe(0);
  expect(stdout).toContain("R105 unverified_change, 1 time.");
  expect(stdout).toContain("0 candidates.\nPassed.");
  expect(stdout).not.toContain("src/tide.py");
  expect(written("base.json")).not.toContain("R105");
  expect(written("a.xml")).toContain("note: The run changed src/tide.py");
  expect(written("a.xml")).not.toContain("<failure");
  const [{ results, invocations }] = JSON.parse(written("a.sarif")).runs;
  expect([results, invocations[0].toolExecutionNotifications]).toMatchObject([[], [{ level: "note" }]]);
  expect(JSON.parse(check("--json", "-").stdout)).toMatchObject({
    overall_exit: 0,
    reports: [{ findings: [{ rule: "R105", tier: "candidate", informational: true }] }],
  });
  expect(check("--include-candidates").stdout).toContain("note  R105 unverified_change");
  const converted = trajkit(["convert", "run.json", "--to", "html", "--out", "a.html"], { cwd });
  expect(converted.code).toBe(0);
  expect(written("a.html")).not.toContain("without running anything");
});
