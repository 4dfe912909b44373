import { reasonIn, type Skip } from "../../input/skips.js";
import type { Loc } from "../../model/values.js";
import { type Redaction, type RedactionMode, redactText } from "../../privacy/redact.js";
import type { ManifestEntry, ManifestSkip } from "./manifest.js";

/** An entry that says no more than the redacted output does. An input that gave no key is not named at all. */
export function redactedEntry(entry: ManifestEntry, redaction: Redaction | undefined): ManifestEntry {
  if (!redaction) return { input: null, session: null, verdict: entry.verdict, kept: false, dropped: entry.dropped };
  const hide = (text: string): string => redactText(text, redaction);
  const place = (loc: Loc | undefined): Loc | undefined =>
    loc && { file: hide(loc.file), line: loc.line, row: loc.row };
  return {
    ...entry,
    input: entry.input && hide(entry.input),
    session: entry.session && hide(entry.session),
    reasons: entry.reasons?.map(({ code, message, loc }) => ({ code, message: hide(message), loc: place(loc) })),
    failedChecks: entry.failedChecks?.map(({ message, loc, ...check }) => ({
      ...check,
      message: message && hide(message),
      loc: place(loc),
    })),
    // Only a session that is kept has had its provenance redacted.
    provenance: entry.kept ? entry.provenance : undefined,
  };
}

/** Only the user's key can hide the name of a file that was not read. Without one, it is not named at all. */
export function redactedSkip(skip: Skip, mode: RedactionMode, key: string | undefined): ManifestSkip {
  const hide = (text: string): string => (key ? redactText(text, { mode, key }) : "…");
  return {
    input: key ? hide(skip.input) : null,
    reason: reasonIn(skip, "en", hide),
    copyOf: key && skip.copyOf ? hide(skip.copyOf) : undefined,
  };
}
