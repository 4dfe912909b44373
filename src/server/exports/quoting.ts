// Words as a shell takes them, so that a file's name is never run.

const PLAIN = /^[\p{L}\p{N}_./:-]+$/u;

/** Double quotes suit both cmd and PowerShell, but for a word that either would expand. That is quoted for PowerShell. */
function forWindows(word: string): string {
  return /["“”„$`%!\p{Cc}]|\\$/u.test(word) ? `'${word.replace(/['‘’‚‛]/g, "$&$&")}'` : `"${word}"`;
}

export function commandLine(words: readonly string[], platform = process.platform): string {
  const quoted = platform === "win32" ? forWindows : (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
  return words.map((word) => (PLAIN.test(word) ? word : quoted(word))).join(" ");
}
