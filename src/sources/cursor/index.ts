import { asObject, asString, type JsonObject } from "../../base/json.js";
import { anyRecord, type Face, type Source } from "../contract.js";
import { contentBlocks } from "../shared/anthropic.js";
import { readText } from "./text.js";
import { readTranscript } from "./transcript.js";

const CAPABILITIES: Face["capabilities"] = {
  prompts: true,
  usagePerReply: false,
  reasoning: false,
  signatures: false,
  callIds: false,
  results: false,
};

function isBareMessage(record: JsonObject): boolean {
  const { role, message } = record;
  const known = role === "user" || role === "assistant";
  return known && Object.keys(record).length === 2 && Object.keys(asObject(message)).join() === "content";
}

function isMarked({ type, id, text }: JsonObject): boolean {
  return type === "tool_use" ? id === undefined : (asString(text)?.includes("<user_query>") ?? false);
}

const transcript: Face = {
  id: "transcript",
  title: { en: "an agent transcript", zh: "智能体的会话记录" },
  indexKeys: ["role"],
  signals: [
    {
      id: "bare-message",
      weight: 3,
      origin: "only `role` and `message.content` on a line, files of 2026",
      test: anyRecord(isBareMessage),
    },
    {
      id: "query-or-call",
      weight: 2,
      origin: "`<user_query>`, or a `tool_use` with no id, on such a line, files of 2026",
      test: anyRecord((line) => isBareMessage(line) && contentBlocks(asObject(line.message).content).some(isMarked)),
    },
  ],
  capabilities: CAPABILITIES,
  grades: { SubagentLink: "derivable" },
  kinship: ({ file: { stem, folders } }) => ({ id: stem, parent: folders[0] === "subagents" ? folders[1] : undefined }),
  nearby: (file) => [...file.filesIn("subagents"), ...file.filesIn(`${file.stem}/subagents`)],
  // The text form of the same session would count it twice.
  sideFiles: (file) => [file.neighbour(`${file.stem}.txt`) ?? []].flat(),
  read: readTranscript,
};

const OPENING = /^\s{0,20}user: *\n/;

const textTranscript: Face = {
  id: "text",
  title: { en: "an agent transcript in the older text form", zh: "旧版文本格式的会话记录" },
  signals: [
    {
      id: "wrapped-query",
      weight: 3,
      origin: "`user:` on the first line, then `<user_query>`, February 2026",
      test: ({ text }) => OPENING.test(text) && text.includes("\n<user_query>"),
    },
    {
      id: "marked-block",
      weight: 2,
      origin: "`[Thinking]` or `[Tool call]` at the start of a line, February 2026",
      test: ({ text }) => OPENING.test(text) && /^\[(Thinking|Tool call)\]/m.test(text),
    },
  ],
  capabilities: { ...CAPABILITIES, reasoning: true },
  read: readText,
};

export const cursor: Source = {
  id: "cursor",
  name: "Cursor",
  faces: [transcript, textTranscript],
  tools: {
    reads: ["Read", "Glob", "Grep", "SemanticSearch", "ReadLints", "WebSearch", "WebFetch", "Await", "AwaitShell"],
    writes: ["Write", "StrReplace", "Delete"],
    shell: { Shell: "command" },
  },
  keptTwice: [/\/agent-transcripts\/([0-9a-f-]{36}\/)?[0-9a-f-]{36}\.(jsonl|txt)$/],
  homes: ({ home }) => [`${home}/.cursor/projects/*/agent-transcripts`],
  companions: [/\/agent-tools\/[^/]+$/],
};
