// Which redaction each session of a conversion gets.
import type { InputFile } from "../../input/file.js";
import type { Model } from "../../model/document.js";
import { type Redaction, type RedactionMode, redactionKey } from "../../privacy/redact.js";
import { secretsOf } from "../../privacy/run-secrets.js";
import { WordFinder } from "../../privacy/word-finder.js";
import { writerFor } from "../../writers/table.js";

export interface RedactionSettings {
  readonly to: string;
  readonly redact?: RedactionMode;
  readonly redactKey?: string;
  readonly terms?: readonly string[];
}

/** A path can hold a name or a term, so the manifest is then redacted too. */
export function hidesPaths({ redact, terms }: RedactionSettings): boolean {
  return redact !== undefined && (redact !== "credentials" || terms !== undefined);
}

/** The result is undefined where there is nothing to hide, or no key to hide it with. */
export function redactionsFor(settings: RedactionSettings): (file?: InputFile, model?: Model) => Redaction | undefined {
  const { to, redact: mode, redactKey } = settings;
  const shared = {
    isKeyGiven: redactKey !== undefined,
    terms: settings.terms && new WordFinder(settings.terms.map((term) => [term, term])),
    standIns: writerFor(to).isFor === "training",
  };
  return (file, model) => {
    // Most runs hold no secret, and are spared the copy and the key.
    if (!mode || (!hidesPaths(settings) && secretsOf(model).leaks.length === 0)) return undefined;
    const key = file ? redactionKey(file, redactKey) : redactKey;
    if (key === undefined && model) throw new Error("there is no key to redact it with");
    return key === undefined ? undefined : { ...shared, mode, key };
  };
}
