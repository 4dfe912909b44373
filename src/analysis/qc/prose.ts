const FENCE = /^[ \t>]{0,16}(?:[-*] |\d{1,3}\. )?(`{3,80}|~{3,80})/;
const INLINE_CODE = /`[^`]{1,2000}`/g;
const ASCII_RUN = /[!-~]+/g;
/** What sets a path, an address, a tag or an identifier apart from a word. */
const CODE_MARK = /[\\=<>{}@]|\w[_/.(]\w|\/\w|[a-z][A-Z]/;

/** The text without fenced blocks, inline code, paths, addresses and identifiers. An open fence runs to the end. */
export function proseOf(text: string): string {
  const kept: string[] = [];
  let open: string | undefined;
  for (const line of text.split("\n")) {
    const [lead = "", fence] = FENCE.exec(line) ?? [];
    const rest = line.slice(lead.length);
    if (open) {
      if (fence?.startsWith(open) && rest.trim() === "") open = undefined;
    } else if (fence && !rest.includes("`")) open = fence;
    else kept.push(line.replace(INLINE_CODE, " ").replace(ASCII_RUN, (run) => (CODE_MARK.test(run) ? " " : run)));
  }
  return kept.join("\n");
}
