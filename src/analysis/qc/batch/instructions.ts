// The distinct instructions of a batch. Their texts may wait on disk, and are read only to compare or quote them.
import { getOrCreate } from "../../../base/collections.js";
import { normalized } from "../../../base/normalize.js";
import type { Model } from "../../../model/document.js";
import { isPrompt, textOf } from "../../../model/messages.js";
import { maskSecrets } from "../../../privacy/masking.js";
import { digestOf } from "./digest.js";
import { outlineOf, SentenceCounts } from "./fixed-text.js";
import { pairsOf, type Sentence, sentencesOf } from "./sentences.js";
import { signatureOf } from "./signature.js";

export interface Instruction {
  readonly digest: string;
  readonly signature: string;
  /** Each of its sentences once. */
  readonly outline?: readonly number[];
  /** With secrets masked. A partial file of 0.1.0 has only the start of it, as `quote`. */
  readonly text?: string;
  readonly quote?: string;
}

/** An array, or a list that keeps its items on disk. */
export interface List<Item> {
  readonly length: number;
  push(item: Item): unknown;
  at(index: number): Item | undefined;
}

export function toInstruction(given: string, model?: Model): Instruction {
  const text = maskSecrets(given, model);
  const sentences = sentencesOf(text);
  return {
    digest: digestOf(given),
    signature: signatureOf(pairsOf(sentences)),
    outline: [...new Set(sentences.map(outlineOf))],
    text,
  };
}

/** What a person opened the session with. A fork's opening is its origin's, and a subagent's was written by a model. */
export function instructionOf(model: Model): Instruction | undefined {
  const [session] = model.sessions;
  if (session?.lifecycle === "forked" || session?.forkedFrom !== undefined) return undefined;
  if (model.agents[0]?.origin === "subagent") return undefined;
  for (const message of model.trajectories[0]?.messages ?? []) {
    if (message.inherited) return undefined;
    if (message.abandoned || !isPrompt(message)) continue;
    const text = textOf(message).replaceAll("\r\n", "\n").trim();
    if (text) return toInstruction(text, model);
  }
  return undefined;
}

/** An instruction goes by its number, which counts the distinct ones before it. */
export class Instructions {
  readonly digests: string[] = [];
  readonly signatures: string[] = [];
  readonly outlines: (readonly number[])[] = [];
  readonly #numbers = new Map<string, number>();
  readonly #texts: List<string>;
  #counts: SentenceCounts | undefined;

  constructor(texts: List<string> = []) {
    this.#texts = texts;
  }

  add({ digest, signature, outline = [], quote = "", text = quote }: Instruction): number {
    return getOrCreate(this.#numbers, digest, () => {
      this.signatures.push(signature);
      this.outlines.push(outline);
      this.#texts.push(text);
      return this.digests.push(digest) - 1;
    });
  }

  /** Ask for it once all are added. */
  get counts(): SentenceCounts {
    this.#counts ??= new SentenceCounts(this.outlines);
    return this.#counts;
  }

  outlineOf(number: number): readonly number[] {
    return this.outlines[number] ?? [];
  }

  fixedIn(number: number): Set<number> {
    return this.counts.fixedIn(this.outlineOf(number));
  }

  sentencesOf(number: number): Sentence[] {
    return sentencesOf(this.#texts.at(number) ?? "");
  }

  /** The text in which the places of its sentences hold. It is normalised only where that changes them. */
  textOf(number: number): string {
    const text = this.#texts.at(number) ?? "";
    const normal = normalized(text);
    return normal.length === text.length ? text : normal;
  }
}
