import { Counter } from "../../base/counter.js";
import { toJson } from "../../base/json.js";
import { RULE_VERSION, VERSION } from "../../base/version.js";
import type { Reason } from "../../inspect/verdict.js";
import type { Provenance } from "../../model/document.js";
import type { Loc, Verdict } from "../../model/values.js";
import type { Cause } from "../../writers/training/causes.js";

const SCHEMA_VERSION = 1;

export const DROPS = {
  unread: { en: "could not be read", zh: "无法读取" },
  unresolved: { en: "did not resolve", zh: "未解决任务" },
  unscored: { en: "had no known outcome", zh: "结果未知" },
  failed: { en: "failed qc", zh: "质检不通过" },
  findings: { en: "had a finding of a rule to drop", zh: "命中了要剔除的规则" },
  unlinted: { en: "could not be linted", zh: "无法进行规则检查" },
  empty: { en: "had nothing that the format can store", zh: "没有该格式能保存的内容" },
  repeated: { en: "had only rows that were written before", zh: "的数据行此前都已写出" },
} as const;
export type Drop = keyof typeof DROPS;

export interface FailedCheck {
  readonly check: string;
  readonly findings: number;
  /** Of the first finding. */
  readonly message?: string;
  readonly loc?: Loc;
}

/** Of an export of training rows. */
export interface TrainingCounts {
  readonly rows: number;
  readonly trainedReplies: number;
  /** The replies that no row trains on, by cause. */
  readonly untrained: Readonly<Partial<Record<Cause, number>>>;
  /** Rows that are equal to an earlier one. They are in none of the other counts. */
  readonly repeatedRows: number;
  /** The tools whose parameters come from the session's calls. */
  readonly inferredTools: readonly string[];
}

export interface TrainingTotals extends Omit<TrainingCounts, "inferredTools"> {
  /** The number of sessions for each tool. */
  readonly inferredTools: Readonly<Record<string, number>>;
}

/** One session, or one input that was refused. */
export interface ManifestEntry {
  readonly input: string | null;
  readonly session: string | null;
  readonly verdict: Verdict;
  readonly kept: boolean;
  readonly dropped?: Drop;
  /** Why the verdict is not `ok`. */
  readonly reasons?: readonly Reason[];
  readonly failedChecks?: readonly FailedCheck[];
  /** The findings that it was dropped for, counted by rule. */
  readonly findings?: Readonly<Record<string, number>>;
  readonly masked?: readonly { readonly message: string; readonly rules: readonly string[] }[];
  readonly training?: TrainingCounts;
  /** What the export left out, and how many of each. */
  readonly omitted?: Readonly<Record<string, number>>;
  /** How many texts redaction replaced, in all and by kind. */
  readonly redacted?: number;
  readonly redactedKinds?: Readonly<Record<string, number>>;
  /** Its lines in the output, counted from 1, or its file in the output folder. */
  readonly output?: { readonly firstLine: number; readonly lines: number } | { readonly file: string };
  readonly provenance?: Provenance;
}

/** What was left out before it could become an entry. */
export interface ManifestSkip {
  readonly input: string | null;
  readonly reason: string;
  readonly copyOf?: string;
}

export interface ConvertTotals {
  readonly sessions: number;
  readonly kept: number;
  readonly dropped: Readonly<Partial<Record<Drop, number>>>;
  /** The number of sessions that failed each check. */
  readonly failedChecks: Readonly<Record<string, number>>;
  /** The number of sessions that were dropped for each rule, if any were. */
  readonly findings?: Readonly<Record<string, number>>;
  readonly maskedReplies: number;
  readonly redacted: number;
  readonly redactedKinds: Readonly<Record<string, number>>;
  readonly omitted: Readonly<Record<string, number>>;
  readonly training?: TrainingTotals;
}

class TrainingSums {
  readonly #sums = { rows: 0, trainedReplies: 0, repeatedRows: 0 };
  readonly #untrained = new Counter();
  readonly #inferredTools = new Counter();

  add({ rows, trainedReplies, repeatedRows, untrained, inferredTools }: TrainingCounts): void {
    this.#sums.rows += rows;
    this.#sums.trainedReplies += trainedReplies;
    this.#sums.repeatedRows += repeatedRows;
    for (const [cause, count] of Object.entries(untrained)) this.#untrained.add(cause, count);
    for (const name of inferredTools) this.#inferredTools.add(name);
  }

  totals(): TrainingTotals {
    return { ...this.#sums, untrained: this.#untrained.byName(), inferredTools: this.#inferredTools.byName() };
  }
}

/** Adds up the entries, and writes each as it comes if there is a place for them. */
export class Manifest {
  readonly #sums = { sessions: 0, kept: 0, maskedReplies: 0, redacted: 0 };
  readonly #dropped = new Counter();
  readonly #failedChecks = new Counter();
  readonly #findings = new Counter();
  readonly #redactedKinds = new Counter();
  readonly #omitted = new Counter();
  readonly #training: TrainingSums | undefined;
  readonly #opening: string;

  constructor(
    settings: object,
    hasRows: boolean,
    readonly write?: (text: string) => Promise<void> | void,
  ) {
    this.#training = hasRows ? new TrainingSums() : undefined;
    const head = { schemaVersion: SCHEMA_VERSION, trajkitVersion: VERSION, ruleVersion: RULE_VERSION, settings };
    this.#opening = `${toJson(head).slice(0, -1)},\n"sessions":[`;
  }

  async add(entry: ManifestEntry): Promise<void> {
    await this.write?.(`${this.#sums.sessions === 0 ? this.#opening : ","}\n${toJson(entry)}`);
    this.#sums.sessions++;
    if (entry.dropped) this.#dropped.add(entry.dropped);
    else this.#sums.kept++;
    this.#sums.maskedReplies += entry.masked?.length ?? 0;
    if (entry.training) this.#training?.add(entry.training);
    this.#sums.redacted += entry.redacted ?? 0;
    for (const { check } of entry.failedChecks ?? []) this.#failedChecks.add(check);
    for (const rule of Object.keys(entry.findings ?? {})) this.#findings.add(rule);
    for (const [kind, count] of Object.entries(entry.redactedKinds ?? {})) this.#redactedKinds.add(kind, count);
    for (const [what, count] of Object.entries(entry.omitted ?? {})) this.#omitted.add(what, count);
  }

  async close(skipped: readonly ManifestSkip[]): Promise<ConvertTotals> {
    const findings = this.#findings.byName();
    const totals = {
      ...this.#sums,
      redactedKinds: this.#redactedKinds.byName(),
      dropped: this.#dropped.byName(),
      failedChecks: this.#failedChecks.byName(),
      ...(Object.keys(findings).length > 0 && { findings }),
      omitted: this.#omitted.byName(),
      ...(this.#training && { training: this.#training.totals() }),
    };
    await this.write?.(
      `${totals.sessions === 0 ? this.#opening : ""}\n],\n"skipped":${toJson(skipped)},\n"totals":${toJson(totals)}}\n`,
    );
    return totals;
  }
}
