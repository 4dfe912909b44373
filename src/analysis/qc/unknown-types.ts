import { sum } from "../../base/collections.js";
import type { Wording } from "../../base/languages.js";
import type { Ledger, UnknownType } from "../../model/document.js";
import type { Judgement } from "./check.js";

/** A finding at each listed place of the ledger's unknown roles or blocks. The measure counts the unlisted ones too. */
export function unknownAt(
  level: UnknownType["level"],
  { unknownTypes }: Ledger,
  describe: (type: string) => Wording,
): Judgement {
  const entries = unknownTypes.filter((entry) => entry.level === level);
  return {
    metrics: { measured: sum(entries.map(({ count }) => count)), max: 0 },
    findings: entries.flatMap(({ type, locs }) => locs.map((loc) => ({ message: describe(type), loc, quote: type }))),
  };
}
