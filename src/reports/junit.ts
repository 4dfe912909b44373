// JUnit XML, as CI servers read it. It holds no times, so that the same input gives the same bytes.
import { sum } from "../base/collections.js";
import { type Markup, markup } from "../base/markup.js";

export interface TestCase {
  readonly name: string;
  /** Absent if the case passed. `error` means that it could not be run. */
  readonly outcome?: {
    readonly kind: "failure" | "error" | "skipped";
    readonly message: string;
    readonly details?: string;
  };
  /** What is worth reading, whatever the outcome. */
  readonly output?: string;
}

export interface TestSuite {
  readonly name: string;
  readonly cases: readonly TestCase[];
}

function totals(suites: Iterable<TestSuite>): Markup {
  const counts = { passed: 0, failure: 0, error: 0, skipped: 0 };
  for (const { cases } of suites) {
    for (const { outcome } of cases) counts[outcome?.kind ?? "passed"]++;
  }
  return markup`tests="${sum(Object.values(counts))}" failures="${counts.failure}" errors="${counts.error}" skipped="${counts.skipped}"`;
}

function caseXml({ name, outcome, output }: TestCase, suite: string): Markup {
  const children = [
    outcome && markup`<${outcome.kind} message="${outcome.message}">${outcome.details}</${outcome.kind}>`,
    output ? markup`<system-out>${output}</system-out>` : undefined,
  ];
  return markup`    <testcase classname="${suite}" name="${name}">${children}</testcase>\n`;
}

function suiteXml({ name, cases }: TestSuite): Markup {
  return markup`  <testsuite name="${name}" ${totals([{ name, cases }])}>\n${cases.map((one) => caseXml(one, name))}  </testsuite>\n`;
}

/** `suites` is called twice, since the totals come first and the suites need not all be in memory. */
export function* junitChunks(name: string, suites: () => Iterable<TestSuite>): Iterable<string> {
  yield markup`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="${name}" ${totals(suites())}>\n`.source;
  for (const suite of suites()) yield suiteXml(suite).source;
  yield "</testsuites>\n";
}
