import { grouped, shortened } from "../../../src/base/words.js";

export function duration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  if (milliseconds < 59_950) return `${(milliseconds / 1000).toFixed(1)} s`;
  const seconds = Math.round(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${seconds % 60} s`
    : `${grouped(Math.floor(minutes / 60))} h ${minutes % 60} min`;
}

/** The facts that are known, in one line. */
export function joinFacts(...items: readonly (string | false | undefined)[]): string {
  return items.filter(Boolean).join(" · ");
}

const PREVIEW_LENGTH = 200;

/** The start of a folded text, without the signs of bold text. */
export function preview(text: string): string {
  return shortened(text, PREVIEW_LENGTH).replace(/(^|\s)\*\*([^*\n]+)\*\*/g, "$1$2");
}
