export const LANGUAGES = ["en", "zh"] as const;
export type Language = (typeof LANGUAGES)[number];

/** A text in each language. It is chosen at the edge, so that one result can be shown in either. */
export type Wording = Readonly<Record<Language, string>>;
