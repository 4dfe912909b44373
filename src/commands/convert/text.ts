// The summary of a conversion, for standard error.
import { counted, grouped } from "../../base/words.js";
import { escapeControls } from "../../reports/terminal.js";
import type { ConvertOutcome } from "./index.js";
import { DROPS, type Drop } from "./manifest.js";

const LISTED = 6;

function listed(counts: Readonly<Record<string, number>>): string {
  const all = Object.entries(counts).map(([name, count]) => `${name} (${grouped(count)})`);
  return [...all.slice(0, LISTED), ...(all.length > LISTED ? [`${all.length - LISTED} more`] : [])].join(", ");
}

/** There is none where everything was written and nothing else was asked for. */
export function conversionLines(outcome: ConvertOutcome, to: string, curated: boolean): string[] {
  const { sessions, kept, dropped, failedChecks, maskedReplies, redacted, redactedKinds, omitted, manifest } = outcome;
  const details = [
    ...Object.entries(dropped).map(([drop, count]) => {
      const checks = drop === "failed" ? `: ${listed(failedChecks)}` : "";
      return `${grouped(count)} ${DROPS[drop as Drop]}${checks}.`;
    }),
    maskedReplies > 0 && `Masked ${counted(maskedReplies, "reply", "replies")} with a hard defect.`,
    redacted > 0 &&
      `Redacted ${counted(redacted, "text")}${"text" in redactedKinds ? "" : `: ${listed(redactedKinds)}`}.`,
    Object.keys(omitted).length > 0 &&
      `Dropped, since the ${to} format has no field for them or the log lacks them: ${listed(omitted)}.`,
    manifest !== undefined && `Manifest: ${escapeControls(manifest)}`,
  ].filter((line) => line !== false);
  if (details.length === 0 && !curated) return [];
  return [`Kept ${grouped(kept)} of ${counted(sessions, "session")}.`, ...details.map((line) => `  ${line}`)];
}
