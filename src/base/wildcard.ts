/** Whether `name` fits a pattern in which `*` stands for any text. A regular expression would backtrack. */
export function fitsPattern(name: string, pattern: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop();
  if (last === undefined) return name === first;
  if (!name.startsWith(first)) return false;
  let end = first.length;
  for (const piece of middle) {
    const start = name.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return name.length - last.length >= end && name.endsWith(last);
}
