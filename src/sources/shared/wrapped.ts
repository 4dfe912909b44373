/** The text before, inside and after a tag. Agents do not escape what they wrap, so the last closing tag ends it. */
export function unwrap(text: string, tag: string): [before: string, inside: string, after: string] | undefined {
  const opening = new RegExp(`<${tag}( [^<>]{0,200})?>`).exec(text);
  const closing = `</${tag}>`;
  const end = text.lastIndexOf(closing);
  if (!opening || end < opening.index) return undefined;
  const inside = text.slice(opening.index + opening[0].length, end);
  return [text.slice(0, opening.index).trim(), inside.trim(), text.slice(end + closing.length).trim()];
}
