/** `1204` as `1,204`, in every locale. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3}){1,6}$)/g, ",");
}

/** `1 call`, `2 calls`. */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((row[j] ?? 0) + (a[i] === b[j] ? 0 : 1), (row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

/** The next step after a word that is not one of `choices`: the nearest one, or else all of them. */
export function suggestion(word: string, choices: readonly string[]): string {
  const typed = word.toLowerCase().slice(0, 100);
  const [nearest] = choices
    .map((choice) => ({ choice, distance: editDistance(typed, choice.toLowerCase()) }))
    .filter(({ choice, distance }) => distance <= choice.length / 3 || (typed.length > 2 && choice.startsWith(typed)))
    .sort((a, b) => a.distance - b.distance);
  return nearest ? `Did you mean ${nearest.choice}?` : `Choose from: ${choices.join(", ")}.`;
}

/** At most `length` characters, with `…` for the rest, and never cut inside a surrogate pair. */
export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A clause with a capital and a full stop. */
export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}${/[.?]$/.test(clause) ? "" : "."}`;
}

/** The source of a regular expression that matches this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
