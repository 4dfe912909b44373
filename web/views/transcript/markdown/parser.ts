// markdown-it, without the parts of Markdown that would hide or change what an agent or a person wrote.
import markdownIt, { type MarkdownIt, type StateBlock, type StateInline, type Token } from "markdown-it";

/** A prompt is seldom meant as Markdown throughout, so less of it is taken for markup. */
export type Prose = "reply" | "prompt";

const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\u3000-\u303f\uff00-\uffef]/u;
const IN_WORD = /[A-Za-z\d]/;
const IN_WORD_OR_GLOB = /[A-Za-z\d/]/;
const GLOB_TAIL = /^\*[/.]|^\*\*\/\*/;
/** A Python session, a conflict's marker or a diff, pasted with no fence. */
const PASTED = /^(?:>>|diff --git |--- a\/|@@ )/;

export const isWebAddress = (address: string): boolean => /^https?:\/\//i.test(address) && URL.canParse(address);

/** Keeps such lines as they are, up to a blank one. Their signs would be read as quotes and lists. */
function pastedCode(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const opening = (state.bMarks[start] ?? 0) + (state.tShift[start] ?? 0);
  if (!PASTED.test(state.src.slice(opening, opening + 12))) return false;
  if (silent) return true;
  state.line = start + 1;
  while (state.line < end && !state.isEmpty(state.line) && (state.sCount[state.line] ?? 0) >= state.blkIndent)
    state.line++;
  state.push("code_block", "code", 0).content = state.getLines(start, state.line, state.blkIndent, false);
  return true;
}

/** A backslash still keeps the next sign from being markup. It stays, since it may belong to a path or a pattern. */
function backslash(state: StateInline, silent: boolean): boolean {
  if (state.src[state.pos] !== "\\") return false;
  const end = Math.min(state.pos + 2, state.posMax);
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

function parserFor(prose: Prose): MarkdownIt {
  const parser = markdownIt({ html: false });
  // With no `newline`, line breaks and indentation stay in the text.
  parser.disable(["image", "reference", "lheading", "entity", "autolink", "newline"]);
  parser.inline.ruler.at("escape", backslash);
  parser.block.ruler.before("table", "pasted", pastedCode, { alt: ["paragraph"] });
  parser.normalizeLink = (address) => address;
  // Agents link to files too. `items[0](x)` is no link.
  parser.validateLink = (address) => isWebAddress(address) || (prose === "reply" && /\/|\.[a-z]/.test(address));
  parser.inline.State = class extends parser.inline.State {
    override scanDelims(start: number, canSplitWord: boolean) {
      const { can_open, can_close, length } = super.scanDelims(start, canSplitWord);
      const [before = " ", marker, after = " "] = [this.src[start - 1], this.src[start], this.src[start + length]];
      // As in `__init__.py`.
      if (length === 1 ? prose === "prompt" : marker === "_") return { can_open: false, can_close: false, length };
      // CommonMark wants a space beside `**注意：**`, and Chinese has none.
      const inCjk = marker !== "_" && CJK.test(before + after);
      const glued = length === 1 ? IN_WORD_OR_GLOB : IN_WORD;
      // As in `x**2` and `src/*/*.ts`.
      return {
        can_open: inCjk
          ? /\S/.test(after)
          : can_open && !glued.test(before) && !GLOB_TAIL.test(this.src.slice(start, start + length + 2)),
        can_close: inCjk ? /\S/.test(before) : can_close && !glued.test(after),
        length,
      };
    }
  };
  return parser;
}

const PARSERS = { reply: parserFor("reply"), prompt: parserFor("prompt") };

export const tokensOf = (text: string, prose: Prose): Token[] => PARSERS[prose].parse(text, {});
