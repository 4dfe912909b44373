import { reasonIn, type Skip } from "../../input/skips.js";
import type { Loc } from "../../model/values.js";
import { maskSecrets } from "../../privacy/masking.js";
import type { ManifestEntry, ManifestSkip } from "./manifest.js";

type Hide = (text: string) => string;

/** A manifest is a report, also beside an export that is faithful. The rest of an entry is masked where it is made. */
export function maskedEntry(entry: ManifestEntry): ManifestEntry {
  const { provenance } = entry;
  return provenance?.session
    ? { ...entry, provenance: { ...provenance, session: maskSecrets(provenance.session) } }
    : entry;
}

/** An entry that says no more than the redacted output does. An input that gave no key is not named at all. */
export function redactedEntry(entry: ManifestEntry, hide: Hide | undefined): ManifestEntry {
  if (!hide) return { input: null, session: null, verdict: entry.verdict, kept: false, dropped: entry.dropped };
  const place = (loc: Loc | undefined): Loc | undefined =>
    loc && { file: hide(loc.file), line: loc.line, row: loc.row };
  return {
    ...entry,
    input: entry.input && hide(entry.input),
    session: entry.session && hide(entry.session),
    reasons: entry.reasons?.map(({ code, message, messageZh, loc }) => ({
      code,
      message: hide(message),
      messageZh: hide(messageZh),
      loc: place(loc),
    })),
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
export function redactedSkip(skip: Skip, hide: Hide | undefined): ManifestSkip {
  return {
    input: hide?.(skip.input) ?? null,
    reason: reasonIn(skip, "en", hide ?? (() => "…")),
    copyOf: skip.copyOf && hide?.(skip.copyOf),
  };
}
