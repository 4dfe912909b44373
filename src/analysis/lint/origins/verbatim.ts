// Most values are copied letter for letter from a recent step. Finding them there saves reading the whole trace.
import type { Call, ThreadStep } from "../../../model/run/thread.js";
import { isAlphanumeric } from "./words.js";

/** All searches together may read the text so far this many times, which keeps their cost linear. */
const PASSES = 4;
/** What visiting a step or a near miss costs, in characters. */
const VISIT_COST = 64;

function shownBy(step: ThreadStep): string {
  if (step.kind === "message") return step.message.author === "model" ? "" : step.text;
  return step.kind === "result" ? (step.part.content ?? "") : "";
}

export class VerbatimSearch {
  readonly #steps: readonly ThreadStep[];
  readonly #texts: string[] = [];
  readonly #found = new Set<string>();
  #budget = 0;

  constructor(steps: readonly ThreadStep[]) {
    this.#steps = steps;
  }

  /** Whether the value occurs whole before the call, even as an echo. False proves nothing. Ask in call order. */
  finds(value: string, call: Call): boolean {
    if (this.#found.has(value)) return true;
    const texts = this.#texts;
    for (let step = this.#steps[texts.length]; step && step !== call; step = this.#steps[texts.length]) {
      const text = shownBy(step);
      texts.push(text);
      this.#budget += PASSES * (text.length + VISIT_COST);
    }
    for (let index = texts.length - 1; index >= 0 && this.#budget > 0; index--) {
      if (!this.#containsWhole(texts[index] ?? "", value)) continue;
      this.#found.add(value);
      return true;
    }
    return false;
  }

  #containsWhole(text: string, value: string): boolean {
    this.#budget -= text.length + VISIT_COST;
    for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
      this.#budget -= VISIT_COST + value.length;
      if (![text[at - 1], text[at + value.length]].some((edge) => isAlphanumeric(edge?.toLowerCase()))) return true;
      if (this.#budget <= 0) break;
    }
    return false;
  }
}
