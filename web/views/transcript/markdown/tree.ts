// Markdown as a tree whose texts know their place in the source, so that a search's matches can be marked in it.
import type { Token } from "markdown-it";
import { type Prose, tokensOf } from "./parser.js";

export interface Leaf {
  text: string;
  readonly at: number;
}

export interface Branch {
  /** An HTML tag that markdown-it gives, or one of `language` and `address`. */
  readonly tag: string;
  readonly token?: Token;
  readonly children: (Branch | Leaf)[];
}

export interface Tree {
  readonly root: Branch;
  readonly leaves: readonly Leaf[];
}

const LETTER = /[\p{L}\p{N}]/u;
/** Markup may have stood between any two of these, as a quote's `>` does, or the `\` of a cell's `\|`. */
const PIECE = /\s+|\||[^\s|]+/g;

class TreeBuilder implements Tree {
  readonly root: Branch = { tag: "div", children: [] };
  readonly leaves: Leaf[] = [];
  readonly #open = [this.root];
  #position = 0;
  #isWhole = true;

  constructor(readonly source: string) {}

  /** No letter or digit of the source was left out, as a table's surplus cells would be. */
  get isWhole(): boolean {
    return this.#isWhole && !LETTER.test(this.source.slice(this.#position));
  }

  add(token: Token): void {
    const { type, tag, nesting, info, children, hidden } = token;
    if (hidden) return;
    if (children) for (const child of children) this.add(child);
    else if (nesting === 0) this.#addContent(token);
    else if (nesting > 0) {
      this.#enter(tag, token);
      if (type === "list_item_open" && info !== "") this.#find(info);
    } else {
      const closed = this.#open.pop();
      if (tag === "a") this.#wrap("address", String(closed?.token?.attrGet("href") ?? ""));
    }
  }

  #addContent({ type, tag, content, info }: Token): void {
    if (type === "fence" || type === "code_block") {
      this.#enter("figure");
      if (info.trim() !== "") this.#wrap("language", info.trim());
      this.#wrap("pre", content.replace(/\n$/, ""));
      this.#open.pop();
    } else if (type === "code_inline" || type === "hr") this.#wrap(tag, content);
    else this.#text(content);
  }

  #enter(tag: string, token?: Token): void {
    const branch = { tag, token, children: [] };
    this.#open.at(-1)?.children.push(branch);
    this.#open.push(branch);
  }

  #wrap(tag: string, text: string): void {
    this.#enter(tag);
    this.#text(text);
    this.#open.pop();
  }

  #find(piece: string): number {
    const from = this.#position;
    const isThere = this.source.startsWith(piece, from);
    if (!this.#isWhole || (!isThere && piece.trim() === "")) return from;
    const at = isThere ? from : this.source.indexOf(piece, from);
    this.#isWhole = at >= 0 && !LETTER.test(this.source.slice(from, at));
    this.#position = at + piece.length;
    return at;
  }

  #text(text: string): void {
    let last: Leaf | undefined;
    for (const piece of this.source.startsWith(text, this.#position) ? [text] : (text.match(PIECE) ?? [])) {
      const at = this.#find(piece);
      if (last && last.at + last.text.length === at) last.text += piece;
      else if (piece !== "") {
        last = { text: piece, at };
        this.leaves.push(last);
        this.#open.at(-1)?.children.push(last);
      }
    }
  }
}

/** Undefined where rendering would hide a word of the text. */
export function treeOf(text: string, prose: Prose): Tree | undefined {
  const builder = new TreeBuilder(text);
  for (const token of tokensOf(text, prose)) builder.add(token);
  return builder.isWhole ? builder : undefined;
}
