import type { Head } from "../../input/head.js";
import { type Face, RECORDS_ALL, type ReferenceFace, type Source } from "../contract.js";
import { CHAT_START } from "./entries.js";
import { readHistory } from "./history.js";

const opensWithChat = ({ text }: Head): boolean => CHAT_START.exec(text.trimStart().slice(0, 80))?.index === 0;

const history: Face = {
  id: "chat-history",
  title: { en: "a chat history", zh: "对话历史" },
  signals: [
    {
      id: "opens-with-chat",
      weight: 3,
      origin: "`# aider chat started at` and a time as the first line, 0.37 to 0.86",
      test: opensWithChat,
    },
    {
      id: "own-lines",
      weight: 2,
      origin: "a `>` or `####` line after the start of a chat, 0.37 to 0.86",
      test: ({ text }) => /^# aider chat started at [\d :-]{19,30}\n{1,9}(>|####) /m.test(text),
    },
  ],
  capabilities: { ...RECORDS_ALL, signatures: false, callIds: false, stopsAfterEdits: true },
  grades: { Part: "derivable" },
  read: readHistory,
};

/** Without this, it would pass for a document in Markdown, and be skipped. */
const lostStart: ReferenceFace = {
  id: "chat-fragment",
  title: { en: "a fragment of a chat history", zh: "对话历史片段" },
  signals: [
    {
      id: "token-report",
      weight: 3,
      origin: "a `> Tokens:` line with what was sent, in 0.86 and not yet in 0.37",
      test: ({ text }) => /^> Tokens: [\d.,k]{1,12} sent, /m.test(text),
    },
    { id: "prompt", weight: 2, origin: "a `####` line, 0.37 to 0.86", test: ({ text }) => /^#### /m.test(text) },
  ],
  vetoes: [{ id: "whole", origin: "the start of a chat as the first line", test: opensWithChat }],
  instead: {
    en: "Bring the whole file, or read this one with --source aider.",
    zh: "请提供完整的文件，或用 --source aider 读取这一份。",
  },
};

const inputHistory: ReferenceFace = {
  id: "input-history",
  title: { en: "the list of typed lines", zh: "输入历史" },
  signals: [
    {
      id: "timed-input",
      weight: 3,
      origin: "a time, then lines behind `+`, as prompt_toolkit writes them",
      test: ({ text }) => /^\n?# \d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}\n\+/.test(text),
    },
    {
      id: "name",
      weight: 1,
      origin: "the default name `.aider.input.history`",
      test: ({ file }) => file.baseName.endsWith("input.history"),
    },
  ],
  instead: {
    en: "Bring the .aider.chat.history.md beside it instead.",
    zh: "请改为提供同一文件夹中的 .aider.chat.history.md。",
  },
};

export const aider: Source = {
  id: "aider",
  name: "Aider",
  faces: [history, lostStart, inputHistory],
  tools: { writes: ["edit", "write", "patch"], shell: { shell: "command" } },
  companions: [/\/\.aider\.(input\.history|llm\.history|conf\.yml|model\.[^/]+|tags\.cache[^/]*\/.{1,1024})$/],
};
