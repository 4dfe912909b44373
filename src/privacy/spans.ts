// Stretches of a text that are to be hidden.

export interface Span {
  readonly start: number;
  readonly end: number;
}

/** In order, and without overlap. Spans that overlap become one, which is otherwise like the first. */
export function merged<Item extends Span>(spans: readonly Item[]): Item[] {
  const result: Item[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (!last || span.start >= last.end) result.push(span);
    else if (span.end > last.end) result[result.length - 1] = { ...last, end: span.end };
  }
  return result;
}

export function replaceSpans<Item extends Span>(
  text: string,
  spans: readonly Item[],
  replacement: (found: string, span: Item) => string,
): string {
  let result = "";
  let done = 0;
  for (const span of merged(spans)) {
    result += text.slice(done, span.start) + replacement(text.slice(span.start, span.end), span);
    done = span.end;
  }
  return result + text.slice(done);
}

/** Each place where `part` stands in the text. */
export function spansOf(part: string, text: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(part); part && start >= 0; start = text.indexOf(part, start + part.length))
    spans.push({ start, end: start + part.length });
  return spans;
}

/** Where the match of a sticky pattern at `start` ends, or -1 if there is none. */
export function endOfMatch(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : -1;
}
