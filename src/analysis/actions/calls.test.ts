import { describe, expect, test } from "vitest";
import { use } from "../../../test/lint-support.js";
import { readOne } from "../../../test/support.js";
import { Run } from "../../model/run/run.js";
import { actionsIn, editedIn, operationsOf } from "./calls.js";

async function operations(tool, args, result = "done") {
  const { model } = await readOne({ "trace.json": { run_id: "run", steps: use(tool, args, result) } });
  return operationsOf(new Run(model).calls[0]);
}

/** The actions, and after a colon the edited paths. */
async function summary(tool, args, result?) {
  const all = await operations(tool, args, result);
  return [actionsIn(all).join(" "), editedIn(all).join(" ")].filter(Boolean).join(": ");
}

const PATCH = "*** Begin Patch\n*** Update File: a.py\n@@\n-x = 1\n+x = 2\n*** Delete File: b.py\n*** End Patch";

const DIFF = "--- a/x.c\n+++ b/x.c\n@@\n-a\n+b";

describe("a command", () => {
  test.each([
    ["cd /srv && nl -ba app.py | sed -n '1,40p'", "read"],
    ["sed -n 3,9p app.py; ls", "read search"],
    ["grep -rn 'pytest' . | head -5", "search"],
    ["git log --oneline | grep fix | wc -l", "vcs"],
    ["git rm old.py && git checkout -- app.py", "vcs"],
    ["find . -name '*.py' | xargs grep -l money", "search"],
    ["find . -name '*.pyc' -exec rm {} +", "search edit"],
    ["command -v cargo || echo none", "search"],
    ["mkdir -p out && chmod +x out && sleep 1", "other"],
    ["ps aux | grep serve; kill 41", "other"],
    ["echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT && git diff", "vcs finish"],
    ["curl -s localhost:3000 | python3 -c 'import sys; print(sys.stdin.read())'", "run web"],
    ["sudo apt-get install -y pytest", "install"],
    ["python -m pip install -e . 2>&1 | tail -1", "install"],
    ["uv pip install httpx && yarn", "install"],
    ["apk update && apk add git", "install"],
    ["node .yarn/releases/yarn-4.1.0.cjs add left-pad", "install"],
    ["pip list", "run"],
    ["dd if=boot.bin count=1 | xxd", "read"],
    ["if [[ $a > b ]] && (( n > max )); then tools=(curl jq); fi", "other"],
    ["docker compose exec app pytest", "test"],
    ["cat a.json | jq --arg key x .b", "read"],
    ["git commit -m 'make pytest pass; rm -rf build'", "vcs"],
  ])("%s is %s", async (command, expected) => {
    expect(await summary("bash", { command })).toBe(expected);
  });

  test.each([
    "timeout 60 python -W ignore -m pytest -q 2>&1 | tail",
    "uv run --with httpx pytest",
    "coverage run -m unittest discover",
    "./tests/runtests.py forms",
    "python manage.py test",
    "bin/test physics",
    "bash run_tests.sh",
    "CI=1 npx --yes vitest@2 run",
    "pnpm --filter web test:unit",
    "node --test",
    "node --expose-gc node_modules/jest/bin/jest.js",
    "cargo +nightly test",
    "bash -lc 'cd core && go test ./...'",
    "./mvnw -pl core verify",
    ".\\gradlew.bat :app:testDebugUnitTest",
    "bundle exec rspec",
    "make -C src check",
    "cmd /c dotnet test",
  ])("%s runs tests", async (command) => {
    expect(await summary("bash", { command })).toBe("test");
  });

  test.each([
    "python test_money.py",
    "pytest --version",
    "./gradlew build -x test",
    "mvn verify -DskipTests",
    "npm run build:test",
    "npx tsc --noEmit",
    "./sort input",
    "sqlite3 test.db .tables",
  ])("%s runs something else", async (command) => {
    expect(await summary("bash", { command })).toBe("run");
  });

  test.each([
    ["cat > t.sh <<'END'\npytest\nrm -rf x\nEND", "edit: t.sh"],
    ["echo a >> notes.txt 2>/dev/null", "edit: notes.txt"],
    ["head -3 a.txt > b.txt", "edit: b.txt"],
    ["make 2>&1 | tee /dev/null", "run"],
    ["sed -i.bak -e 's/a/b/' x.c y.c", "edit: x.c y.c"],
    ["sed -i '' 's/a/b/' x.c", "edit: x.c"],
    ["perl -0pi -e 's/a/b/' x.c", "edit: x.c"],
    ["cp -r a b/ && rm -f *.o", "edit: b/ *.o"],
    ['touch "C:\\app\\.env" "a\\"b"', 'edit: C:\\app\\.env a"b'],
    ["mv a.txt b.txt", "edit: a.txt b.txt"],
    ["f=src/a.go; touch $f $HOME/.seen", "edit: src/a.go $HOME/.seen"],
    ['for f in *.c; do sed -i s/a/b/ "$f"; done', "edit"],
    ["git apply fix.patch", "edit vcs"],
    [`git apply <<'END'\n${DIFF}\nEND`, "edit vcs: x.c"],
    [`cat > p.diff <<'END'\n${DIFF}\nEND\npatch -p1 < p.diff`, "edit: p.diff x.c"],
    [`tee p.diff <<'END'\n${DIFF}\nEND\ngit apply p.diff`, "edit vcs: p.diff x.c"],
    [`cat > p.diff <<'END'\n${DIFF}\nEND\nsed -i s/x/y/ p.diff; patch -i p.diff`, "edit: p.diff"],
    [`cat > p.diff <<'END'\n${DIFF}\nEND\npatch -R < p.diff`, "edit: p.diff"],
    ["ed -s x.c <<'END'\n3d\nw\nq\nEND", "edit: x.c"],
    ["printf '%s\\n' 3d wq | ed x.c", "edit: x.c"],
    ["ex -s -c '%s/a/b/|x' x.c", "edit: x.c"],
    ["echo 3p | ed -s x.c", "run"],
    ["dd if=/dev/zero of=disk.img count=4", "edit: disk.img"],
    ["rsync -a src/ out/", "edit: out/"],
    ["rsync -avn src/ out/", "run"],
    [`apply_patch <<'END'\n${PATCH}\nEND`, "edit: a.py b.py"],
    [
      "python - <<'END'\nfrom pathlib import Path\np = Path('a.py')\np.write_text(p.read_text() + '#')\nEND",
      "edit run: a.py",
    ],
    [`python -c "import app; open('out.txt', 'w').write(app.run())"`, "edit run: out.txt"],
    [`node -e "require('fs').writeFileSync('a.json', '{}')"`, "edit run: a.json"],
    ["python - <<'END'\nprint('''open('a.py', 'w')''')\nEND", "run"],
  ])("%j is %s", async (command, expected) => {
    expect(await summary("bash", { command })).toBe(expected);
  });

  test.each([
    ["Get-Content -Encoding UTF8 src\\a.cs | Select-Object -First 20", "read"],
    ["Get-ChildItem -Recurse | Where-Object { $_.Length -gt 5 } | Select-String total", "search"],
    ["$p = 'src\\.cfg'; (Get-Content $p) -replace 'a','b' | Set-Content -Path $p", "read edit: src\\.cfg"],
    ["@'\nhello\n'@ | Out-File -Encoding utf8 a.txt", "edit: a.txt"],
    ["New-Item -ItemType Directory -Force out", "other"],
    ["Copy-Item a.txt -Destination b.txt; Remove-Item -Force c.txt,d.txt", "edit: b.txt c.txt d.txt"],
    ["$h = @{ Accept = 'text/plain' }; $r = Invoke-WebRequest -Uri http://localhost -Headers $h", "web"],
    ["Rename-Item src\\a.cs -NewName b.cs", "edit: src\\a.cs src\\b.cs"],
    ["$text=Get-Content a.txt", "read"],
    ["$py = 'C:\\Program Files\\python.exe'; & $py -m pytest", "test"],
    ['[IO.File]::WriteAllText("a.txt", $text)', "edit: a.txt"],
    ["Remove-Item a.txt, b.txt; cp -Destination d.txt -Path c.txt", "edit: a.txt b.txt d.txt"],
    ['powershell -NoProfile -Command "Get-Content build.ps1"', "read"],
    ["Get-Content build.ps1 -Raw | Invoke-Expression", "read run"],
    ["@'\nGet-Content a.txt\n'@ | powershell -ExecutionPolicy Bypass -", "read"],
    ["$env:CI='1'; & .\\.venv\\Scripts\\python.exe -m pytest", "test"],
  ])("in PowerShell, %j is %s", async (command, expected) => {
    expect(await summary("shell_command", { command })).toBe(expected);
  });

  test("says where it runs, what it reads and what it hides", async () => {
    const command = "cd lib && sort < a.txt && git show HEAD:b.py && ls | xargs cat";
    const all = await operations("exec_command", { cmd: command, workdir: "/app" });
    expect(all.flatMap(({ reads = [], folder }) => reads.map((path) => `${folder} ${path}`))).toEqual([
      "/app/lib a.txt",
      "/app/lib b.py",
    ]);
    expect(all.at(-1).hides).toBe("reads");
  });
});

describe("a tool", () => {
  test.each([
    ["ReadFile", { path: "a.py" }, "read"],
    ["mcp__fs__read_multiple_files", { paths: ["a", "b"] }, "read"],
    ["str_replace_editor", { command: "view", path: "a.py" }, "read"],
    ["str_replace_editor", { command: "create", path: "a.py", file_text: "" }, "edit: a.py"],
    ["str_replace_editor", { action: "str_replace_editor insert a.py --new_str x" }, "edit: a.py"],
    ["replace_in_file", { absolutePath: "/a.py", diff: "" }, "edit: /a.py"],
    ["MultiEdit", { file_path: "a.py", edits: [{ old_string: "a", new_string: "b" }] }, "edit: a.py"],
    ["file_change", { changes: [{ path: "a.py", kind: "add" }, { path: "b.py" }] }, "edit: a.py b.py"],
    ["move_file", { source: "a", destination: "b" }, "edit: a b"],
    ["apply_patch", { input: PATCH }, "edit: a.py b.py"],
    ["create_directory", { path: "out" }, "other"],
    ["list_dir", { path: "." }, "search"],
    ["codebase_search", { query: "tax" }, "search"],
    ["google_web_search", { query: "tax" }, "web"],
    ["mcp__playwright__browser_click", {}, "web"],
    ["git-commit", {}, "vcs"],
    ["runSubagent", { prompt: "look" }, "delegate"],
    ["TaskCreate", { subject: "x" }, "plan"],
    ["AskUserQuestion", {}, "ask"],
    ["attempt_completion", { result: "ok" }, "finish"],
    ["execute_ipython_cell", { code: "%pip install rich" }, "install"],
    ["execute_ipython_cell", { code: "!ls\nprint(1)" }, "search run"],
    ["shell", { command: ["bash", "-lc", "rg tax && cat a.py"] }, "read search"],
    ["bash_command", { keystrokes: "pytest\n" }, "test"],
    ["bash_command", { keystrokes: "C-c" }, "other"],
    ["execute_bash", { command: "yes please", is_input: "true" }, "other"],
    ["BashOutput", { bash_id: "1" }, "other"],
    ["search_direct_trains", { from: "Oslo" }, "other"],
    ["search_hotels", { city: "Oslo" }, "other"],
    ["update_address", { user: "7" }, "other"],
    ["get_zip_code", { city: "Oslo" }, "other"],
    ["remove_line", { line_id: "7" }, "other"],
    ["orders.delete", { id: 7 }, "other"],
    ["mcp__crm__list", { team: "a" }, "other"],
    ["update_plan", { customer_id: 7 }, "other"],
    ["browse_products", {}, "other"],
    ["repo_browser.search", { path: "", query: "tax" }, "search"],
    ["expand_code_chunks", { file_path: "a.py" }, "read"],
    ["launch-process", { command: "pytest" }, "test"],
    ["use_mcp_tool", { tool_name: "write_file", arguments: '{"path":"a.py"}' }, "edit: a.py"],
    ["create_invoice", { name: "x" }, "other"],
    ["exec", { input: "await tools.bash({ command: `echo 'tools.x(' > a` }); tools.grep({})" }, "search edit: a"],
    ["exec", { input: `const p = ${JSON.stringify(PATCH)}; await tools.apply_patch(p);` }, "edit: a.py b.py"],
  ])("%s with %j is %s", async (tool, args, expected) => {
    expect(await summary(tool, args)).toBe(expected);
  });

  test("that edits the open file takes its path from the answer", async () => {
    const answer = "[File: /repo/a.py (12 lines total)]\n1:x = 2";
    expect(await summary("edit", { action: "edit 1:1\nx = 2\nend_of_edit" }, answer)).toBe("edit: /repo/a.py");
    expect(await summary("edit", { search: "1", replace: "2" }, "not found")).toBe("edit");
  });
});

test.each([
  ["Edit", { file_path: "a.py", old_string: "x = 1", new_string: "x = 2" }],
  ["apply_patch", { patch: PATCH }],
  ["patch", { path: "a.py", diff: "--- a.py\n+++ a.py\n@@\n-x = 1\n+x = 2" }],
  ["replace_in_file", { path: "a.py", diff: "------- SEARCH\nx = 1\n=======\nx = 2\n+++++++ REPLACE" }],
  ["bash", { command: "sed -i '3s#x = 1#x = 2#' a.py" }],
])("an edit by %s has its old and new text", async (tool, args) => {
  const [{ edits }] = await operations(tool, args);
  expect([edits[0].kind, edits[0].removed.trim(), edits[0].added.trim()]).toEqual(["change", "x = 1", "x = 2"]);
});

test("git's checkout of a folder with a slash restores it", async () => {
  expect(await operations("bash", { command: "git checkout tests/" })).toMatchObject([
    { edits: [{ path: "tests/", kind: "restore" }] },
  ]);
});

test("sed's texts are not guessed where its delimiters do not add up", async () => {
  expect(await operations("bash", { command: "sed -i 's/f(x/2) + 1/f(x/2)/' a.py" })).toMatchObject([
    { edits: [{ path: "a.py", removed: "", added: "" }] },
  ]);
});

test("a script in code mode that is too long to read says so", async () => {
  const input = `tools.bash({ command: "${"a".repeat(1e7)}" })`;
  expect(await operations("exec", { input })).toEqual([{ action: "run", hides: "commands" }]);
});
