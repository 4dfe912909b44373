// How a download is named.

/** What some system forbids in a file's name, and what is no text. */
const FORBIDDEN = /[<>:"/\\|?*\p{Cc}\p{Cf}\p{Cs}]/gu;
const LONGEST_STEM = 60;

/** The Content-Disposition of a file named after a batch: `第一批.zip` and `-quality.csv` give `第一批-quality.csv`. */
export function attachmentOf(batch: string, ending: string): string {
  const stem = [...batch.replace(/(?:\.tar)?\.[a-z]{2,7}$/i, "").replace(FORBIDDEN, "_")].slice(0, LONGEST_STEM);
  const name = (stem.join("") || "batch") + ending;
  const encoded = encodeURIComponent(name).replace(/['()]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  // A header is ASCII, and a client that does not know the second form takes the first.
  return `attachment; filename="${name.replace(/[^ -$&-~]/gu, "_")}"; filename*=UTF-8''${encoded}`;
}
