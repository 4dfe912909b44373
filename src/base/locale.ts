const systemLocale = (): string => new Intl.DateTimeFormat().resolvedOptions().locale;

/** Linux and macOS name the locale in the environment. Windows does not, and is asked through Intl. */
export function userLocale(env: NodeJS.ProcessEnv = process.env, otherwise = systemLocale): string {
  return env.LC_ALL || env.LC_MESSAGES || env.LANG || otherwise();
}
