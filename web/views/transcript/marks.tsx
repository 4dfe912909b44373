import type { ComponentChildren } from "preact";
import type { Passage } from "./passages.js";
import { MOST_HITS, patternFor, type Search } from "./search.js";

/** Gives a piece of a passage with the matches in it marked. `at` is where the piece lies in the passage. */
export type Marker = (piece: string, at: number) => ComponentChildren;

/** It looks for matches from `from` up to `to`, which is the stretch that is shown. */
export function markerFor(passage: Passage, { query, hit }: Search, from = 0, to = passage.text.length): Marker {
  if (!query) return (piece) => piece;
  const current = hit?.passage === passage ? hit : undefined;
  const matches: (readonly [start: number, end: number])[] = [];
  for (const { 0: found, index } of passage.text.slice(from, to).matchAll(patternFor(query, passage))) {
    const [start, end] = [from + index, from + index + found.length];
    // A clip can start inside a run of matches, and so split them otherwise than the search did.
    if (current && start < current.end && end > current.at) continue;
    if (matches.push([start, end]) >= MOST_HITS) break;
  }
  if (current) matches.push([current.at, current.end]);
  matches.sort(([a], [b]) => a - b);
  // Pieces come in the order of the text.
  let next = 0;
  return (piece, at) => {
    const nodes: ComponentChildren[] = [];
    let done = 0;
    while (next > 0 && (matches[next - 1]?.[1] ?? 0) > at) next--;
    for (let match = matches[next]; match && match[0] < at + piece.length; match = matches[++next]) {
      const [start, end] = [Math.max(0, match[0] - at), match[1] - at];
      if (end <= 0 || piece === "") continue;
      const mark = <mark class={match[0] === current?.at ? "current" : undefined}>{piece.slice(start, end)}</mark>;
      nodes.push(piece.slice(done, start), mark);
      done = end;
    }
    return [...nodes, piece.slice(done)];
  };
}

export const marked = (passage: Passage, search: Search): ComponentChildren =>
  markerFor(passage, search)(passage.text, 0);
