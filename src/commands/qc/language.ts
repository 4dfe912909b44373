import { Option } from "commander";
import { LANGUAGES, type Language } from "../../base/languages.js";
import { userLocale } from "../../base/locale.js";

export function localLanguage(locale = userLocale()): Language {
  return /^zh(?![a-z])/i.test(locale) ? "zh" : "en";
}

export function languageOption(): Option {
  return new Option("--lang <language>", "the language of the results (default: from the locale)").choices(LANGUAGES);
}
