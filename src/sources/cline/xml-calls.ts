// Calls that the model wrote as tags in its text. Nothing in them is escaped, so they are not valid XML.
import { type Block, call, malformedCall, reasoning, text } from "../../builder/parts.js";

/** These hold whole files, which may hold their own closing tag. */
const FILE_ARGUMENTS = new Set(["content", "diff"]);

/** Undefined if an argument is not closed. Each search moves on or ends the scan, which keeps it linear. */
function argumentsOf(body: string): Record<string, string> | undefined {
  const values = new Map<string, string>();
  const opening = /<(\w{1,64})>/g;
  for (let found = opening.exec(body); found; found = opening.exec(body)) {
    const [, name = ""] = found;
    const closing = `</${name}>`;
    const isFile = FILE_ARGUMENTS.has(name);
    const end = isFile ? body.lastIndexOf(closing) : body.indexOf(closing, opening.lastIndex);
    if (end < opening.lastIndex) return undefined;
    const value = body.slice(opening.lastIndex, end);
    values.set(name, isFile ? value.replace(/^\r?\n|\r?\n$/g, "") : value.trim());
    opening.lastIndex = end + closing.length;
  }
  return Object.fromEntries(values);
}

function toCall(name: string, body: string, closed: boolean): Block {
  const args = closed ? argumentsOf(body) : undefined;
  return args ? call(undefined, name, args) : malformedCall(undefined, name, body);
}

/** A reply's text as prose, reasoning and calls. A tool's tag that no other tag follows is only a mention. */
export function splitReply(reply: string, isTool: (name: string) => boolean): Block[] {
  const blocks: Block[] = [];
  const opening = /<(thinking)>|<(\w{1,64})>(?=\s*<)/g;
  let start = 0;
  let thinkingCloses = true;
  for (let found = opening.exec(reply); found; found = opening.exec(reply)) {
    const [, thinking, name = "thinking"] = found;
    if (thinking ? !thinkingCloses : !isTool(name)) continue;
    const closing = `</${name}>`;
    const end = reply.indexOf(closing, opening.lastIndex);
    if (thinking && end < 0) {
      thinkingCloses = false;
      continue;
    }
    const body = reply.slice(opening.lastIndex, end < 0 ? undefined : end);
    blocks.push(text(reply.slice(start, found.index).trim()));
    blocks.push(thinking ? reasoning(body.trim()) : toCall(name, body, end >= 0));
    start = end < 0 ? reply.length : end + closing.length;
    opening.lastIndex = start;
  }
  blocks.push(text(start === 0 ? reply : reply.slice(start).trim()));
  return blocks;
}
