const MARK = /[\p{M}\p{Grapheme_Extend}]/uy;
const LONGEST_RUN = 128;
const RUN = new RegExp(`${MARK.source}{1,${LONGEST_RUN}}`, "gu");
const GRAPHEME_JOINER = "\u034f";

/** A long run covers one of these places, so the text between them need not be read. */
function mayHoldLongRun(text: string): boolean {
  for (let at = LONGEST_RUN - 1; at < text.length; at += LONGEST_RUN) {
    MARK.lastIndex = at;
    if (MARK.test(text)) return true;
  }
  return false;
}

const ended = (run: string): string => (run.length < LONGEST_RUN ? run : run + GRAPHEME_JOINER);

/** Text in NFKC. The engine sorts a run of combining marks in quadratic time, so long runs are broken up first. */
export function normalized(text: string): string {
  return (mayHoldLongRun(text) ? text.replace(RUN, ended) : text).normalize("NFKC");
}
