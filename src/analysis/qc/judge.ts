// Runs the checks over one session.
import { PluginError } from "../../base/errors.js";
import type { Wording } from "../../base/languages.js";
import type { Reading } from "../../inspect/reading.js";
import type { Model } from "../../model/document.js";
import { Run } from "../../model/run/run.js";
import { maskSecrets } from "../../privacy/masking.js";
import { type Check, faults, type Judgement, type Subject } from "./check.js";
import { parseable, unreadableFindings } from "./checks/parseable.js";
import { CHECKS } from "./checks/table.js";
import { type CheckSettings, type QcConfig, settingsOf } from "./config.js";
import { safeFinding, safeMetrics } from "./masking.js";
import type { CheckResult, SessionResult } from "./result.js";

const LISTED_FINDINGS = 20;

const FATAL: CheckSettings = { enabled: true, severity: "fatal" };

const TURNED_OFF: Wording = { en: "It is turned off.", zh: "未启用。" };
const NOT_READ: Wording = { en: "The input could not be read.", zh: "输入无法读取。" };

/** `judge` is called only if the check is on. The secrets of `model` are masked in what it finds. */
export function toResult(
  id: string,
  { enabled, severity }: CheckSettings,
  judge: () => Judgement,
  model?: Model,
): CheckResult {
  const judgement: Judgement = enabled ? judge() : { skip: TURNED_OFF };
  if ("skip" in judgement) {
    const { skip: reason, unchecked } = judgement;
    return { id, status: "skip", severity, reason, unchecked: unchecked || undefined, findings: [] };
  }
  const { metrics, findings, onlyWarns } = judgement;
  const applied = onlyWarns && findings.length > 0 ? "warning" : severity;
  const violated = applied === "fatal" ? "fail" : "warn";
  return {
    id,
    status: findings.length > 0 ? violated : "pass",
    severity: applied,
    metrics: safeMetrics(metrics, model),
    findings: findings.slice(0, LISTED_FINDINGS).map((finding) => safeFinding(finding, model)),
    more: findings.length > LISTED_FINDINGS ? findings.length - LISTED_FINDINGS : undefined,
  };
}

/** A plugin's check that failed to run has not passed the session, whatever its severity. */
function failureOf(id: string, { fault, message }: PluginError, { model, main }: Subject): CheckResult {
  const { loc } = main.trajectory;
  const wording = { en: `It was not judged: ${message}.`, zh: `未能判定，请修正插件：${fault}。` };
  return toResult(id, FATAL, () => ({ metrics: { measured: "?" }, findings: [{ message: wording, loc }] }), model);
}

/** Its lines up to the cut are read, but no setting lets a corrupt archive pass. */
function isFromCutArchive({ ledger }: Model): boolean {
  const cuts = ledger.damagedTypes.flatMap(({ type, locs }) => (type === "cut-off" ? locs : []));
  return cuts.some(({ file }) => /\.(gz|zstd?)$/i.test(file));
}

export function judgeSession(
  { inspection, model }: Reading,
  checks: readonly Check[],
  config: QcConfig,
  onPluginFault: "fail" | "throw" = "fail",
): SessionResult {
  const threads = model && new Run(model).liveThreads;
  const subject = model && threads && { inspection, model, main: threads[0], threads };
  const results = checks.map((check) => {
    const settings = check === parseable && model && isFromCutArchive(model) ? FATAL : settingsOf(check, config);
    if (subject) {
      try {
        return toResult(check.id, settings, () => check.judge(subject, settings), model);
      } catch (error) {
        if (!(error instanceof PluginError) || onPluginFault === "throw") throw error;
        return failureOf(check.id, error, subject);
      }
    }
    if (check !== parseable) return toResult(check.id, settings, () => ({ skip: NOT_READ }));
    // What could not be read was not checked, so no setting lets it pass.
    return toResult(check.id, FATAL, () => faults(unreadableFindings(inspection)));
  });
  const { input, session, source, forced, ruleVersion, verdict, reasons } = inspection;
  const models = new Set(subject?.main.replies.flatMap((reply) => reply.model ?? subject.main.agent?.model ?? []));
  return {
    input,
    session,
    source,
    forced,
    ruleVersion,
    verdict,
    loc: subject?.main.trajectory.loc ?? reasons[0]?.loc ?? { file: input, line: 1 },
    models: [...models].map((name) => maskSecrets(name, model)),
    passed: results.every(({ status }) => status !== "fail"),
    checks: results,
  };
}

/** For a caller that drops the sessions that fail, and so must not take a plugin's fault for a failure. */
export function createGate(config: QcConfig, added: readonly Check[]): (reading: Reading) => SessionResult {
  const checks = [...CHECKS, ...added];
  return (reading) => judgeSession(reading, checks, config, "throw");
}
