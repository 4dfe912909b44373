// Lines among JSON Lines that are no JSON and no piece of any, as when standard error was saved with the output.

/** `log` has a shape that only diagnostics have. */
export type PlainLine = "log" | "text";

/** No more plain lines than this may come before the first record. */
export const MOST_LEADING_LINES = 200;

/** The start, the middle or the end of a record. A fence shows a document that quotes records. */
const PIECE_OF_JSON = /^[{"]|^\[\s*($|[[{"])|\{\s*"|"\s*:\s*["[{]|\S}$|^```/;

// biome-ignore lint/suspicious/noControlCharactersInRegex: a crash leaves these, and a terminal's codes have none
const CONTROL_CHARACTER = /[\0-\x06\x0e-\x1a\x1c-\x1f]/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it starts a colour code
const COLOUR = /\x1b\[[\d;]{0,20}m/g;

const LEVEL = "(?:TRACE|DEBUG|INFO|WARN(?:ING)?|ERROR|[Ww]arning|[Ee]rror)";
const TIME = String.raw`\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:\d\d:\d\d`;
const LOG_LINE = new RegExp(
  String.raw`^(?:${TIME}|\[${LEVEL}\]|${LEVEL}:|\(node:\d+\) |\(Use .node --trace-|(?:ba)?sh: )`,
);

/** For a line that does not parse. Undefined if it may be what is left of a record. */
export function plainLineOf(text: string, isFirst: boolean): PlainLine | undefined {
  const line = text.replace(COLOUR, "").trim();
  // A file that lost its start opens with the end of a record, however that is spaced.
  if (PIECE_OF_JSON.test(line) || CONTROL_CHARACTER.test(line) || (isFirst && /^[^{]*}$/.test(line))) return undefined;
  return LOG_LINE.test(line) ? "log" : "text";
}
