import { Option } from "commander";
import { LANGUAGES, type Language } from "../../base/languages.js";

const systemLocale = (): string => new Intl.DateTimeFormat().resolvedOptions().locale;

/** Linux and macOS name the locale in the environment. Windows does not, and is asked through Intl. */
export function localLanguage(env: NodeJS.ProcessEnv = process.env, otherwise = systemLocale): Language {
  const locale = env.LC_ALL || env.LC_MESSAGES || env.LANG || otherwise();
  return /^zh(?![a-z])/i.test(locale) ? "zh" : "en";
}

export function languageOption(): Option {
  return new Option("--lang <language>", "the language of the results (default: from the locale)").choices(LANGUAGES);
}
