import { describe, expect, test } from "vitest";
import { act, answer, ask, FORMATS, judge, judgeFiles, SHELLS } from "../../../../test/qc-support.js";
import { readFiles } from "../../../../test/support.js";
import { totalsOf } from "../../stats/totals.js";
import { toolErrorRate } from "./tool-error-rate.js";

const around = (...entries) => [ask("Find the setting"), entries, answer("Done.")];

describe.each(FORMATS)("%s", (format) => {
  const run = (command, output = "ok", failed = false) => act(SHELLS[format], { command }, output, failed);

  test("under the least count it skips, and says why", async () => {
    const { status, reason, unchecked } = await judge(toolErrorRate, format, around(run("make", "no", true)));
    expect([status, unchecked]).toEqual(["skip", undefined]);
    expect(reason?.en).toBe("A rate needs at least 4 results, and the run has 1, of which 1 failed.");
  });

  test("empty searches count as calls that worked", async () => {
    const entries = around(run("ls"), run("make", "no", true), run("rg port", "", true), run("rg host", "", true));
    expect(await judge(toolErrorRate, format, entries)).toMatchObject({
      status: "pass",
      metrics: { measured: 0.25, results: 4, benign: 2 },
    });
  });
});

test("a finding says what was left out", async () => {
  const failing = (command, output) => act("Bash", { command }, output, true);
  const refusal = "The user doesn't want to proceed with this tool use. The tool use was rejected";
  const entries = around(
    ...[1, 2, 3].map(() => failing("make", "no")),
    failing("rg a", "Exit code 1"),
    failing("rm a", refusal),
  );
  const { findings } = await judge(toolErrorRate, "claude-code", entries);
  expect(findings[0]?.message.en).toMatch(/3 of 4 in all\. Left out: 1 refused or cancelled call\. .*: 1 empty search/);
});

/** Four calls of one tool, each with this result. */
function chat(name: string, input: unknown, content: string, isError?: boolean) {
  const exchange = (id: string) => [
    { role: "assistant", content: [{ type: "tool_use", id, name, input }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: id, content, is_error: isError }] },
  ];
  return { "run.json": { messages: [{ role: "user", content: "Look" }, ...["a", "b", "c", "d"].flatMap(exchange)] } };
}

async function expectFailures(files, failed: number) {
  const [reading] = await readFiles(files);
  expect((await judgeFiles(toolErrorRate, files)).metrics?.failed).toBe(failed);
  expect(totalsOf(reading).sources[0]?.failed).toBe(failed);
}

test.each([
  ["grep -rn port .", "Exit code 1"],
  ["cd app && git -C lib grep 'a|b'", "Exit code: 1\nWall time: 0.2 seconds\nOutput:\n"],
  ["/bin/bash -lc 'cat a.txt | /usr/bin/rg port'", "Chunk ID: 1f\nProcess exited with code 1\nOutput:\n"],
  [["pwsh", "-Command", "rg port | Select-Object -First 5"], '{"output":"","metadata":{"exit_code":1}}'],
  ["FINDSTR.EXE /s port *.ini", "Command: findstr\nStdout: (empty)\nError: (none)\nExit Code: 1\nSignal: (none)"],
  ["Select-String -Path a.ini -Pattern port", "<exited with exit code 1>"],
  ["find . -name '*.py' | xargs grep -l port", "<returncode>123</returncode>\n<output>\n</output>"],
  ["LC_ALL=C grep -c port a.ini", "0\n\n(Command exited with code 1)"],
  ["cd app && echo ports && grep port a.ini", "Exit code 1\nports"],
  ["[ -f a.ini ] && echo yes", "Exit code 1"],
  ["which node deno", "Exit code 1\n/usr/bin/node"],
  ["command -v deno", "Exit code 1"],
  ["diff a.log b.log", "Exit code 1\n1c1\n< ok\n---\n> error"],
])("%j has not failed, for the gate and in statistics", (command, output) =>
  expectFailures(chat("bash", { command }, output, true), 0),
);

test.each([
  ["grep port missing.ini", "Exit code 2\ngrep: missing.ini: No such file or directory"],
  ["grep -s port missing.ini", "Exit code 2"],
  ["cd app && grep port a.ini", "Exit code 1\nbash: cd: app: 没有那个文件或目录"],
  ["git ls-remote origin | grep main", "Exit code 1\nfatal: no remote"],
  ["rg port [id].ts", "Exit code 1\nzsh:1: no matches found: [id].ts"],
  ["npm test && grep port a.ini", "Exit code 1\n2 tests failed"],
  ["grep port a.ini; make", "Exit code 1"],
  ["python -c 'grep(1)'", "Exit code 1"],
  ["grep port a.ini", "The sandbox is down."],
])("%j with %j has failed", (command, output) => expectFailures(chat("bash", { command }, output, true), 4));

test.each([
  ["search_notes", "LookupError: No notes found.", 0],
  ["search_notes", "The index is offline.", 4],
  ["open_note", "No note found.", 4],
])("the tool %s that says %j", (name, output, failed) =>
  expectFailures(chat(name, { q: "tax" }, output, true), failed),
);

test("results that are only text leave it unchecked", async () => {
  const exchange = (id: string) => [
    { role: "assistant", tool_calls: [{ id, function: { name: "pay", arguments: "{}" } }] },
    { role: "tool", tool_call_id: id, content: "Error: no funds" },
  ];
  const messages = [{ role: "user", content: "Pay" }, ...["a", "b", "c", "d"].flatMap(exchange)];
  expect(await judgeFiles(toolErrorRate, { "run.json": { messages } })).toMatchObject({
    status: "skip",
    unchecked: true,
  });
});
