// Makes a copy of a model that is fit to share. Writers see only that copy.
import { createHmac } from "node:crypto";
import { storedChunks } from "../input/bytes.js";
import type { InputFile } from "../input/file.js";
import { DOCUMENT, type Model } from "../model/document.js";
import { Anchors } from "./anchors.js";
import { Redactor, type RedactorOptions } from "./redactor.js";
import { rewrite } from "./rewrite.js";

/** From the most that is hidden to the least. */
export const REDACTION_MODES = ["anchor", "secrets", "credentials"] as const;
export type RedactionMode = (typeof REDACTION_MODES)[number];

/** Whoever has the key can test a guess at a hidden text, so it is never shown. */
export interface Redaction extends Omit<RedactorOptions, "hidesPeople"> {
  readonly mode: RedactionMode;
}

function rewriterFor({ mode, ...options }: Redaction, model: Model | undefined): Anchors | Redactor {
  if (mode === "anchor") return new Anchors(options.key, model);
  return new Redactor({ ...options, hidesPeople: mode === "secrets" }, model);
}

/** `replaced` counts what was changed, by kind. The given model is not changed. */
export function redact(model: Model, redaction: Redaction): { model: Model; replaced: Record<string, number> } {
  const rewriter = rewriterFor(redaction, model);
  const copy = rewrite(DOCUMENT, model, rewriter);
  copy.provenance.redacted = REDACTION_MODES.find((mode) => [model.provenance.redacted, redaction.mode].includes(mode));
  return { model: copy, replaced: rewriter.counts.byName() };
}

/** For texts from outside the model, such as a path in a manifest. */
export function textRedactor(redaction: Redaction, model?: Model): (text: string) => string {
  const rewriter = rewriterFor(redaction, model);
  return (text) => rewriter.hide(text);
}

const keysOfFiles = new WeakMap<InputFile, string>();

/** The user's key, or one from the file's bytes. That is an HMAC, so the file's printed SHA-256 does not give it away. */
export function redactionKey(file: InputFile, given?: string): string {
  const known = given || keysOfFiles.get(file);
  if (known) return known;
  const hash = createHmac("sha256", "trajkit redaction key");
  for (const chunk of storedChunks(file.path)) hash.update(chunk);
  const key = hash.digest("hex");
  keysOfFiles.set(file, key);
  return key;
}
