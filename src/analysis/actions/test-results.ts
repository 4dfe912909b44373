// The result of a test run, from what the runner printed. A pipe hides the exit code, so that is never used.
import { sum } from "../../base/collections.js";
import type { Call } from "../../model/run/thread.js";
import type { TestResult } from "../../model/values.js";
import { outputOf } from "./output.js";

export interface TestSummary {
  readonly result: TestResult;
  /** The line of the output that says so. */
  readonly line: string;
  /** That line is the runner's own summary, so tests were loaded and counted. */
  readonly isSummary?: boolean;
}

type Read = (line: string) => TestResult | undefined;
type Sign = readonly [line: RegExp, read: TestResult | Read];

const countOf = (line: string, counts: RegExp): number =>
  sum(Array.from(line.matchAll(counts), ([, count]) => Number(count)));

/** Some runners give each count a line, and this one does not say whether any test passed. */
const NONE_FAILED = /^(0 fail\w*|. fail +0)$/;

function counting(passed: RegExp, failed: RegExp): Read {
  return (line) => {
    if (countOf(line, failed) > 0) return "failed";
    if (NONE_FAILED.test(line)) return undefined;
    return countOf(line, passed) > 0 ? "passed" : "empty";
  };
}

const countFirst = counting(
  /\b(\d+) (?:passed|passing|pass|xpassed|xfailed|tests?|examples?|runs?|specs?|success(?:es)?)\b/gi,
  /\b(\d+) (?:failed|failing|fail|failures?|errors?|exceptions?|tests? failed)\b/gi,
);
const countLast = counting(
  /\b(?:passed|run|tests|pass|succeeded):? +(\d+)/gi,
  /\b(?:failed|failures|errors|fail):? +(\d+)/gi,
);

// biome-ignore format: one runner a line
const SUMMARIES: readonly Sign[] = [
  // pytest
  [/^\d+ (passed|failed|errors?|skipped|deselected|xfailed|xpassed|warnings?)\b.* in [\d.]+ ?s/, countFirst],
  [/^(no tests ran in |\d+ (tests )?deselected$|NO TESTS RAN$)/, "empty"],
  [/^\d+ (passed|failed)(, \d+ [a-z]+){1,9}$/, countFirst],
  // SymPy, whose summary may take two lines
  [/^tests finished: \d+ passed/, countFirst],
  [/^DO \*NOT\* COMMIT!$/, "failed"],
  // unittest and Django
  [/^FAILED \((failures|errors|unexpected successes|SKIP)=\d/, "failed"],
  // Jest, Vitest, Mocha, Playwright, Bun, AVA and Deno
  [/^(Tests:?|Test (Suites:|Files)) +\d+ (passed|failed|skipped|todo)/, countFirst],
  [/^\d+ (passing|failing|(tests? )?(passed|failed)|pass|fail)( \([\d.]+[a-z]+\))?$/, countFirst],
  [/^(ok|FAILED) \| \d+ passed/, countFirst],
  [/^No (tests|test files) (were )?found/, "empty"],
  // node:test and TAP
  [/^[#ℹ] (pass|fail) +\d+$/, countLast],
  // Go
  [/^ok\s+\S+\s+(\(cached\)|[\d.]+s)/, (line) => (line.includes("no tests to run") ? "empty" : "passed")],
  [/^(FAIL\s+\S+\s+([\d.]+s|\[\w+ failed\])$|--- FAIL: )/, "failed"],
  [/^\?\s+\S+\s+\[no test files\]$/, "empty"],
  // Cargo and nextest
  [/^test result: (ok|FAILED)\. |^Summary \[ *[\d.]+s\] \d+(\/\d+)? tests? run: /, countFirst],
  // Maven, dotnet, PHPUnit, Pester and sbt
  [/^(\[\w+\] )?Tests run: \d+, Failures: /, countLast],
  [/^((Passed|Failed)! +- Failed: |Tests: \d+, Assertions: |Tests Passed: \d+, Failed: |Test summary: total: |\[info\] Tests: succeeded \d)/, countLast],
  // Gradle, RSpec, Minitest, ExUnit, Jasmine, Bats and PHPUnit
  [/^(\d+ tests? completed, |(\d+ doctests?, )?\d+ (examples?|runs?|tests?|specs?), \d+ (failures?|assertions?)|OK \(\d+ tests?[,)])/, countFirst],
  // CTest, GoogleTest, XCTest, Dart and prove
  [/^\d+% tests passed, /, (line) => (/ 0 tests failed/.test(line) ? "passed" : "failed")],
  [/^\[ {2}(PASSED|FAILED) {2}\] \d+ tests?/, (line) => (line.includes("FAILED") ? "failed" : countFirst(line))],
  [/^Executed \d+ tests?, with \d+ /, countFirst],
  [/^([\d:]+ \+\d+( ~\d+)?: All tests passed!|Result: PASS)$/, "passed"],
  [/^([\d:]+ \+\d+( ~\d+)? -\d+: Some tests failed\.|Result: FAIL)$/, "failed"],
];

/** What tells the result where there is no summary, because it was cut off or the runner never came to it. */
// biome-ignore format: one kind a line
const OTHER_SIGNS: readonly Sign[] = [
  // A single test
  [/^(FAILED|ERROR) \S+\.py\b|^[^\s:]+::\S+ (FAILED|ERROR)\b|^(FAIL|ERROR): \w+ \(\w|\) \.\.\. (FAIL|ERROR)$|^FAIL +\S+\.\w+\b|^test \S+ \.\.\. FAILED$|^FAILURES$/, "failed"],
  // Loading and compiling
  [/^(E +)?(ModuleNotFound|Import|Syntax|Indentation)Error\b|^Error: Cannot find module |^error: could not compile |^\[ERROR\] COMPILATION ERROR|^(\[\w+\] )?BUILD FAIL(ED|URE)\b/, "failed"],
  [/^BUILD SUCCESSFUL\b|^\[INFO\] BUILD SUCCESS$/, "passed"],
];

/** No runner, no such option or no such test. In a long output, such a line is about something else. */
const NOT_STARTED =
  /No module named '?(pytest|nose2?|tox)'?$|: (command )?not found$|command not found: |is not recognized as |^npm (ERR!|error) Missing script|^ERROR: (file or directory )?not found: |: error: unrecognized arguments: /;
const FEW_LINES = 20;

const RAN = /^Ran (\d+) tests? in /;
const OK = /^OK( \([a-z ]+=\d.*\))?$/;
/** A task runner starts each line with the package, as in `web:test: `. */
const PREFIX = /^[\w@/.-]+[: ]test[\w:-]*: +/;
const LONGEST_LINE = 400;
/** A line of `=` is as wide as the terminal. */
const WIDEST_TERMINAL = 2000;
const GRAVEST_FIRST = ["failed", "passed", "empty"] as const;

function linesOf(output: string): string[] {
  return output.split(/[\r\n]/).flatMap((whole) => {
    const line = whole.length > WIDEST_TERMINAL ? "" : whole.replace(/={2,}|<\/?output>/g, "").trim();
    return line === "" || line.length > LONGEST_LINE ? [] : line.replace(PREFIX, "");
  });
}

function signsIn(lines: readonly string[], signs: readonly Sign[]): TestSummary[] {
  return lines.flatMap((line) => {
    const read = signs.find(([pattern]) => pattern.test(line))?.[1];
    const result = typeof read === "function" ? read(line) : read;
    return result ? { result, line } : [];
  });
}

/** unittest's `OK` says nothing of how many ran. The line before it does, unless a filter took that out. */
function unittestIn(lines: readonly string[]): TestSummary[] {
  return lines.flatMap((line, at) => {
    if (!OK.test(line)) return [];
    const [ran, count] = RAN.exec(lines[at - 1] ?? "") ?? [];
    const noneRan = count === "0" || (ran !== undefined && line === `OK (skipped=${count})`);
    return { result: noneRan ? "empty" : "passed", line: ran ? `${lines[at - 1]} ${line}` : line };
  });
}

/** An output that starts with a traceback is of a runner that could not load the project. */
function crashIn(lines: readonly string[]): TestSummary | undefined {
  const crashed = lines.slice(0, 3).includes("Traceback (most recent call last):");
  const line = crashed ? lines.find((each) => /^[\w.]+: /.test(each)) : undefined;
  return line ? { result: "failed", line } : undefined;
}

function gravest(found: readonly TestSummary[]): TestSummary | undefined {
  return GRAVEST_FIRST.map((grade) => found.findLast(({ result }) => result === grade)).find(Boolean);
}

/** For a call that runs tests. One failure in any of its summaries is a failure. Undefined where nothing tells. */
export function testSummaryOf(call: Call): TestSummary | undefined {
  const lines = linesOf(outputOf(call));
  const summary = gravest([...signsIn(lines, SUMMARIES), ...unittestIn(lines)]);
  if (summary) return { ...summary, isSummary: true };
  const line = lines.length <= FEW_LINES ? lines.find((each) => NOT_STARTED.test(each)) : undefined;
  return line ? { result: "empty", line } : (gravest(signsIn(lines, OTHER_SIGNS)) ?? crashIn(lines));
}

export const testResultOf = (call: Call): TestResult | undefined => testSummaryOf(call)?.result;
