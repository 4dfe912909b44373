// A reader's classification of each record, for the ledger. There is deliberately no "ignored".
import type { InputRecord } from "../input/json-lines.js";
import type { Damage, UnknownType } from "../model/document.js";

export type Fate =
  | { readonly kind: "mapped" | "repeated" }
  | { readonly kind: "noise"; readonly type: string }
  | { readonly kind: "unknown"; readonly level: UnknownType["level"]; readonly type: string }
  | { readonly kind: "damaged"; readonly type: Damage };

/** The record is in the model. */
export const MAPPED: Fate = { kind: "mapped" };

/** The record duplicates another one. */
export const REPEATED: Fate = { kind: "repeated" };

/** The record is of a known type, and lacks what that type requires. */
export const MALFORMED: Fate = damaged("malformed");

/** The record could not be read. */
export function damaged(type: Damage): Fate {
  return { kind: "damaged", type };
}

/** A line of a banner or of standard error among JSON Lines. */
export const PLAIN_TEXT: Fate = { kind: "noise", type: "plain-text" };

/** The fates of the plain lines that came before a file's first record. */
export function leadingFates({ leadingLines = 0 }: Pick<InputRecord, "leadingLines">): Fate[] {
  return new Array<Fate>(leadingLines).fill(PLAIN_TEXT);
}

/** Ledgers get pasted into bug reports, so only what looks like a type's name is repeated in them. */
export function typeName(type: unknown): string {
  if (type === undefined || type === null) return "(none)";
  return typeof type === "string" && /^[A-Za-z_$][\w$./:-]{0,63}$/.test(type) ? type : "(other)";
}

/** The record is of a type that is known to hold nothing for the model. */
export function noise(type: string): Fate {
  return { kind: "noise", type: typeName(type) };
}

export function unknown(type: unknown, level: UnknownType["level"] = "record"): Fate {
  return { kind: "unknown", level, type: typeName(type) };
}

/** Classifies the types that a reader does not map: those listed are noise, and any other is unknown. */
export function noiseAmong(types: readonly string[]): (type: unknown) => Fate {
  const fates = new Map<unknown, Fate>(types.map((type) => [type, noise(type)]));
  return (type) => fates.get(type) ?? unknown(type);
}
