// A Markdown tree as Preact nodes. No text is ever parsed as HTML, and no element loads anything.
import type { Token } from "markdown-it";
import { type ComponentChildren, h } from "preact";
import type { Marker } from "../marks.js";
import { isWebAddress, type Prose } from "./parser.js";
import type { Branch, Leaf } from "./tree.js";

const PLAIN_TAGS = new Set("p ul ol blockquote figure pre code strong em s hr table thead tbody tr".split(" "));
/** It ends before Chinese text, and before the sentence's punctuation. */
const BARE_ADDRESS = /(\bhttps?:\/\/[\w.~:/?#@!$&+,;=%-]{0,2000}[\w/#=-])/i;

function link(address: string, children: ComponentChildren): ComponentChildren {
  if (!isWebAddress(address)) return children;
  const { href } = new URL(address);
  return (
    <a href={href} title={href} target="_blank" rel="noopener noreferrer">
      {children}
    </a>
  );
}

/** Numbers stay as written, and so do a prompt's bullets and `#`, which may be a diff's signs or a comment's. */
function signed({ tag, info, markup }: Token, prose: Prose, children: ComponentChildren): ComponentChildren {
  const sign = info !== "" || prose === "prompt" ? `${info}${markup}` : undefined;
  if (tag === "li") return <li style={sign && { listStyleType: `"${sign} "` }}>{children}</li>;
  // The page's own headings rank above a message's.
  return h(`h${Math.min(6, Number(tag.slice(1)) + 2)}`, { "data-sign": sign }, children);
}

function element({ tag, token }: Branch, prose: Prose, children: ComponentChildren): ComponentChildren {
  if (PLAIN_TAGS.has(tag)) return h(tag, null, children);
  if (tag === "address") return <span class="address"> ({children})</span>;
  if (tag === "language" || !token) return <figcaption>{children}</figcaption>;
  if (tag === "a") return link(String(token.attrGet("href")), children);
  if (tag !== "th" && tag !== "td") return signed(token, prose, children);
  return h(tag, { class: String(token.attrGet("style")).split("text-align:")[1] }, children);
}

export function nodesOf(root: Branch, prose: Prose, mark: Marker): ComponentChildren {
  function linked({ text, at }: Leaf): ComponentChildren {
    let position = at;
    return text.split(BARE_ADDRESS).map((piece, index) => {
      const nodes = mark(piece, position);
      position += piece.length;
      return index % 2 ? link(piece, nodes) : nodes;
    });
  }

  function childrenOf({ tag, children }: Branch, outerIsLiteral: boolean): ComponentChildren {
    const isLiteral = outerIsLiteral || ["a", "address", "code", "pre"].includes(tag);
    return children.map((child) => {
      if ("tag" in child) return element(child, prose, childrenOf(child, isLiteral));
      return isLiteral ? mark(child.text, child.at) : linked(child);
    });
  }

  return childrenOf(root, false);
}
