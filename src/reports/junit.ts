// JUnit XML, as CI servers read it. It holds no times, so that the same input gives the same bytes.
import { type Markup, markup } from "./markup.js";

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

function totals(cases: readonly TestCase[]): Markup {
  const count = (kind: string): number => cases.filter(({ outcome }) => outcome?.kind === kind).length;
  return markup`tests="${cases.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
}

function caseXml({ name, outcome, output }: TestCase, suite: string): Markup {
  const children = [
    outcome && markup`<${outcome.kind} message="${outcome.message}">${outcome.details}</${outcome.kind}>`,
    output ? markup`<system-out>${output}</system-out>` : undefined,
  ];
  return markup`    <testcase classname="${suite}" name="${name}">${children}</testcase>\n`;
}

function suiteXml({ name, cases }: TestSuite): Markup {
  return markup`  <testsuite name="${name}" ${totals(cases)}>\n${cases.map((one) => caseXml(one, name))}  </testsuite>\n`;
}

export function junitXml(name: string, suites: readonly TestSuite[]): string {
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${name}" ${totals(suites.flatMap(({ cases }) => cases))}>
${suites.map(suiteXml)}</testsuites>
`.source;
}
