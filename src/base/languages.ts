export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

/** A text in each language. It is chosen at the edge, so that one result can be shown in either. */
export type Wording = Readonly<Record<Language, string>>;

/** A text as JSON holds it: the English under `Key`, and the Chinese beside it. */
export type Worded<Key extends string> = Record<Key | `${Key}Zh`, string>;

export function worded<Key extends string>(key: Key, { en, zh }: Wording): Worded<Key> {
  return { [key]: en, [`${key}Zh`]: zh } as Worded<Key>;
}

type MaybeWorded<Key extends string> = Readonly<Partial<Worded<Key>>>;

/** The reverse of `worded`. What release 0.1.0 stored has the English alone, which then serves for both. */
export function wordingOf<Key extends string>(value: MaybeWorded<Key> & Record<Key, string>, key: Key): Wording;
export function wordingOf<Key extends string>(value: MaybeWorded<Key>, key: Key): Wording | undefined;
export function wordingOf(value: Readonly<Record<string, string | undefined>>, key: string): Wording | undefined {
  const en = value[key];
  return en === undefined ? undefined : { en, zh: value[`${key}Zh`] ?? en };
}

/** For what has no translation: a name, or the words of a plugin or of another program. */
export function verbatim(text: string): Wording {
  return { en: text, zh: text };
}
