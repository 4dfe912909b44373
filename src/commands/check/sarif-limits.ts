// GitHub rejects a whole SARIF file that is past one of its limits, so the least grave entries are left out.
import { gzipSync } from "node:zlib";
import type { JsonObject } from "../../base/json.js";
import { counted, grouped } from "../../base/words.js";

const LEVELS = ["error", "warning", "note"] as const;
export type Level = (typeof LEVELS)[number];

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

function leftOut(entries: readonly Entry[], kept: number, noun: string): string[] {
  const rest = entries.slice(kept);
  if (rest.length === 0) return [];
  const counts = LEVELS.flatMap((level) => {
    const { length } = rest.filter((entry) => entry.level === level);
    return length > 0 ? counted(length, level) : [];
  });
  return [
    `To stay within GitHub's limits, the SARIF report holds the gravest ${grouped(kept)} of ${counted(entries.length, noun)}. ` +
      `Left out: ${counts.join(", ")}. The report of --json has them all.`,
  ];
}

/** `write` is given what is kept, and sentences on what is not. It runs again while its text is too large. */
export function withinLimits(
  all: Entries,
  write: (kept: Entries, omissions: readonly string[]) => string,
  { entries, gzippedBytes }: SarifLimits = GITHUB,
): { readonly text: string; readonly omissions: readonly string[] } {
  const [results, notifications] = [gravestFirst(all.results), gravestFirst(all.notifications)];
  let most = Math.min(entries, Math.max(results.length, notifications.length));
  for (; ; most = Math.floor(most * KEPT_EACH_ROUND)) {
    const omissions = [...leftOut(results, most, "result"), ...leftOut(notifications, most, "notification")];
    const text = write({ results: results.slice(0, most), notifications: notifications.slice(0, most) }, omissions);
    if (most === 0 || gzipSync(text).length <= gzippedBytes) return { text, omissions };
  }
}
