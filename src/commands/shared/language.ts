import { parseArgs } from "node:util";
import { InvalidArgumentError, Option } from "commander";
import { LANGUAGES, type Language, type Wording } from "../../base/languages.js";
import { userLocale } from "../../base/locale.js";

export function localLanguage(locale = userLocale()): Language {
  return /^zh(?![a-z])/i.test(locale) ? "zh" : "en";
}

export function languageOption(): Option {
  return new Option("--lang <language>", "the language of results and messages (default: from the locale)").choices(
    LANGUAGES,
  );
}

let chosen: Language | undefined;

/** It comes before the parsing of the other flags, whose faults are told in this language too. */
export function chooseLanguage(args: string[]): void {
  const { lang } = parseArgs({ args, options: { lang: { type: "string" } }, strict: false }).values;
  chosen = LANGUAGES.find((language) => language === lang);
}

/** The language of all that this process prints for a person: that of `--lang`, or else the locale's. */
export function userLanguage(): Language {
  chosen ??= localLanguage();
  return chosen;
}

export function say(wording: Wording): string {
  return wording[userLanguage()];
}

/** For a flag's parser to throw. The advice follows commander's words on which flag it was. */
export function invalidArgument(advice: Wording): InvalidArgumentError {
  return new InvalidArgumentError(say(advice));
}
