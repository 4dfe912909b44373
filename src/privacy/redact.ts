// Makes a copy of a model that is fit to share. Writers see only that copy.
import { createHmac } from "node:crypto";
import { storedChunks } from "../input/bytes.js";
import type { InputFile } from "../input/file.js";
import { DOCUMENT, type Model } from "../model/document.js";
import { Anchors } from "./anchors.js";
import { Placeholders } from "./placeholders.js";
import { rewrite } from "./rewrite.js";

export const REDACTION_MODES = ["anchor", "secrets"] as const;
export type RedactionMode = (typeof REDACTION_MODES)[number];

export interface Redaction {
  readonly mode: RedactionMode;
  /** Whoever has it can test a guess at a hidden text, so it is never shown. */
  readonly key: string;
}

/** `replaced` counts the anchors or placeholders that were put in. The given model is not changed. */
export function redact(model: Model, { mode, key }: Redaction): { model: Model; replaced: number } {
  const rewriter = mode === "anchor" ? new Anchors(key, model) : new Placeholders(key, model);
  const copy = rewrite(DOCUMENT, model, rewriter);
  if (copy.provenance.redacted !== "anchor") copy.provenance.redacted = mode;
  return { model: copy, replaced: rewriter.replaced };
}

/** A text from outside the model, such as a path in a manifest. */
export function redactText(text: string, { mode, key }: Redaction): string {
  return (mode === "anchor" ? new Anchors(key) : new Placeholders(key)).hide(text);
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
