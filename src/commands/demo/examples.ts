// Lints each rule's own examples, read from files just as a user's traces are.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { contextOf } from "../../analysis/lint/context.js";
import { lint } from "../../analysis/lint/lint.js";
import type { Judged } from "../../analysis/lint/report.js";
import type { Rule } from "../../analysis/lint/rule.js";
import { parseTools } from "../../analysis/lint/tools-file.js";
import { toJson } from "../../base/json.js";
import { Scratch } from "../../input/scratch.js";
import { Run } from "../../model/run/run.js";
import { read } from "../inspect/index.js";

export interface ExampleCheck {
  readonly rule: Rule;
  readonly kind: keyof Rule["examples"];
  /** A wrong example was flagged, and only at tiers that the rule declares; or a right one was not. */
  readonly passed: boolean;
  readonly report: Judged;
}

async function lintExample(rule: Rule, kind: ExampleCheck["kind"], folder: string): Promise<Judged> {
  const { steps, tools, policy } = rule.examples[kind];
  const runId = `${rule.id}-${kind}`;
  const path = join(folder, `${runId}.json`);
  writeFileSync(path, toJson({ run_id: runId, steps }));
  for await (const { inspection, model } of read(path)) {
    if (!model) break;
    const run = new Run(model, tools && parseTools(tools));
    const result = lint(run, [rule], policy);
    return {
      ...result,
      runId,
      inspection: { ...inspection, input: `${runId}.json` },
      calls: run.calls.length,
      ignored: [],
      gateFailures: [],
      gateFailuresZh: [],
      failOn: "hard_defect",
      context: contextOf(run, result.findings),
    };
  }
  throw new Error(`the ${kind} example of ${rule.id} cannot be read`);
}

export async function checkExamples(rules: readonly Rule[]): Promise<ExampleCheck[]> {
  const scratch = new Scratch();
  const checks: ExampleCheck[] = [];
  try {
    const folder = scratch.newPath();
    mkdirSync(folder);
    for (const rule of rules) {
      for (const kind of ["wrong", "right"] as const) {
        const report = await lintExample(rule, kind, folder);
        const flagged = report.findings.length > 0;
        const declared = report.findings.every(({ tier }) => rule.tiers.includes(tier));
        checks.push({ rule, kind, report, passed: kind === "wrong" ? flagged && declared : !flagged });
      }
    }
    return checks;
  } finally {
    scratch.remove();
  }
}
