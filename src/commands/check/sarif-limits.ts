// GitHub rejects a whole SARIF file that is past one of its limits, so the least grave entries are left out.

import { gzipSync } from "node:zlib";
import type { JsonObject } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { counted, grouped, joined } from "../../base/words.js";

const LEVELS = ["error", "warning", "note"] as const;
export type Level = (typeof LEVELS)[number];
const LEVELS_ZH: Readonly<Record<Level, string>> = { error: "错误", warning: "警告", note: "提示" };

/** A result or a notification. */
export type Entry = JsonObject & { readonly level: Level };

export interface Entries {
  readonly results: readonly Entry[];
  readonly notifications: readonly Entry[];
}

interface SarifLimits {
  /** Of results. Notifications have no limit of their own, and are held to the same. */
  readonly entries: number;
  readonly gzippedBytes: number;
}

/** GitHub takes 10 MB. This leaves room for the fingerprints and the Base64 that an upload adds. */
const GITHUB: SarifLimits = { entries: 25_000, gzippedBytes: 7_000_000 };
const KEPT_EACH_ROUND = 0.75;

const gravestFirst = (entries: readonly Entry[]): Entry[] =>
  LEVELS.flatMap((level) => entries.filter((entry) => entry.level === level));

function leftOut(entries: readonly Entry[], kept: number, noun: Wording): Wording[] {
  const rest = entries.slice(kept);
  if (rest.length === 0) return [];
  const counts = LEVELS.flatMap((level) => {
    const { length } = rest.filter((entry) => entry.level === level);
    return length > 0 ? { en: counted(length, level), zh: `${grouped(length)} 条${LEVELS_ZH[level]}` } : [];
  });
  const { en, zh } = joined(counts, { en: ", ", zh: "、" });
  return [
    {
      en: `To stay within GitHub's limits, the SARIF report holds the gravest ${grouped(kept)} of ${counted(entries.length, noun.en)}. Left out: ${en}. The report of --json has them all.`,
      zh: `为了不超出 GitHub 的限制，SARIF 报告只保留了 ${grouped(entries.length)} 条${noun.zh}中最严重的 ${grouped(kept)} 条，略去了 ${zh}。全部内容见 --json 的报告。`,
    },
  ];
}

/** `write` is given what is kept, and sentences on what is not. It runs again while its text is too large. */
export function withinLimits(
  all: Entries,
  write: (kept: Entries, omissions: readonly Wording[]) => string,
  { entries, gzippedBytes }: SarifLimits = GITHUB,
): { readonly text: string; readonly omissions: readonly Wording[] } {
  const [results, notifications] = [gravestFirst(all.results), gravestFirst(all.notifications)];
  let most = Math.min(entries, Math.max(results.length, notifications.length));
  for (; ; most = Math.floor(most * KEPT_EACH_ROUND)) {
    const omissions = [
      ...leftOut(results, most, { en: "result", zh: "结果" }),
      ...leftOut(notifications, most, { en: "notification", zh: "通知" }),
    ];
    const text = write({ results: results.slice(0, most), notifications: notifications.slice(0, most) }, omissions);
    if (most === 0 || gzipSync(text).length <= gzippedBytes) return { text, omissions };
  }
}
