import { verbatim, type Wording } from "./languages.js";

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
export function didYouMean(word: string, choices: readonly string[]): Wording {
  const typed = word.toLowerCase().slice(0, 100);
  const [nearest] = choices
    .map((choice) => ({ choice, distance: editDistance(typed, choice.toLowerCase()) }))
    .filter(({ choice, distance }) => distance <= choice.length / 3 || (typed.length > 2 && choice.startsWith(typed)))
    .sort((a, b) => a.distance - b.distance);
  return nearest
    ? { en: `Did you mean ${nearest.choice}?`, zh: `是否想用 ${nearest.choice}？` }
    : { en: `Choose from: ${choices.join(", ")}.`, zh: `可选：${choices.join("、")}。` };
}

/** At most `length` characters, with `…` for the rest, and never cut inside a surrogate pair. */
export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A clause with a capital and a full stop. */
export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}${/[.?]$/.test(clause) ? "" : "."}`;
}

export function wordedSentence({ en, zh }: Wording): Wording {
  if (zh === en) return verbatim(sentence(en));
  return { en: sentence(en), zh: /[。？]$/.test(zh) ? zh : `${zh}。` };
}

/** Sentences in a row, or with `between`, the items of a list. */
export function joined(wordings: readonly Wording[], between: Wording = { en: " ", zh: "" }): Wording {
  return { en: wordings.map(({ en }) => en).join(between.en), zh: wordings.map(({ zh }) => zh).join(between.zh) };
}

/** A text after the file or the key that it is about: `qc.json: it is empty`. */
export function placed(place: string, { en, zh }: Wording): Wording {
  return { en: `${place}: ${en}`, zh: `${place}：${zh}` };
}

/** The source of a regular expression that matches this text. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
