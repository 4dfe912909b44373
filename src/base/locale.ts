/** Intl is slow to start, and elsewhere knows no more than the environment. */
const systemLocale = (): string =>
  process.platform === "win32" ? new Intl.DateTimeFormat().resolvedOptions().locale : "C";

/** Linux and macOS name the locale in the environment. Windows does not, and is asked through Intl. */
export function userLocale(env: NodeJS.ProcessEnv = process.env, otherwise = systemLocale): string {
  return env.LC_ALL || env.LC_MESSAGES || env.LANG || otherwise();
}
