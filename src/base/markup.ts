// HTML and XML from templates. Whatever is put into one is text, unless it is itself Markup.

export class Markup {
  constructor(readonly source: string) {}
}

/** `false` and `undefined` give nothing, so that a piece can be conditional. */
export type Content = Markup | string | number | false | undefined | readonly Content[];

/** XML 1.0 cannot hold these, even escaped. With the `u` flag, a surrogate matches only when it has no partner. */
const FORBIDDEN = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

function sourceOf(content: Content): string {
  if (content === undefined || content === false) return "";
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(sourceOf).join("");
  return String(content)
    .replace(FORBIDDEN, "")
    .replace(/[&<>"'\r]/g, (found) => `&#${found.charCodeAt(0)};`);
}

/** Safe between tags and in a quoted attribute. It does not make an address, a script or a style safe. */
export function markup(template: TemplateStringsArray, ...contents: readonly Content[]): Markup {
  return new Markup(template.map((piece, index) => piece + sourceOf(contents[index])).join(""));
}

/** How many characters of a text `markup` leaves out. */
export function countForbidden(text: string): number {
  return text.match(FORBIDDEN)?.length ?? 0;
}

/** XML attributes, each after a space. A parser would read a bare tab or line break in one as a space. */
export function xmlAttributes(values: Readonly<Record<string, string | number | undefined>>): string {
  return Object.entries(values)
    .map(([name, value]) => (value === undefined ? "" : ` ${name}="${sourceOf(value)}"`))
    .join("")
    .replace(/[\t\n]/g, (found) => `&#${found.charCodeAt(0)};`);
}
