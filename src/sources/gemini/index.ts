import { isAbsent, type JsonObject } from "../../base/json.js";
import type { Block } from "../../builder/parts.js";
import { type Face, RECORDS_ALL, type Source } from "../contract.js";
import { agentThatOpens, geminiParts } from "../shared/gemini.js";
import { blocksOfParts, partsOfContent, resultOfPart, roleOfContent } from "../shared/gemini-contents.js";
import { misfitVetoes } from "../shared/misfits.js";
import { anyRun, type PlainRun, RUN_GRADES, runReader } from "../shared/runs.js";
import { GEMINI_RUNS, LIST_KEYS } from "./contents.js";

/** The parts of other formats name their kind. */
function isContent(message: JsonObject): boolean {
  const isUntyped = ({ type, kind, part_kind }: JsonObject): boolean => isAbsent(type ?? kind ?? part_kind);
  return !isAbsent(message.parts) && isAbsent(message.content) && geminiParts(message.parts).every(isUntyped);
}

function isConversation({ messages }: PlainRun): boolean {
  const isModels = (message: JsonObject): boolean => message.role === "model" || message.role === "MODEL";
  const isUsers = (message: JsonObject): boolean => roleOfContent(message) === "user";
  return (
    messages.some((each) => isModels(each) && isContent(each)) &&
    messages.some((each) => isUsers(each) && isContent(each))
  );
}

const blocksOf = (content: JsonObject): Block[] =>
  blocksOfParts(partsOfContent(content).filter((part) => !resultOfPart(part)));

const contents: Face = {
  id: "contents",
  title: { en: "a list of Gemini API contents", zh: "Gemini API 的 contents 列表" },
  indexKeys: ["parts", ...LIST_KEYS],
  signals: [
    {
      id: "conversation",
      weight: 3,
      origin: "the roles `user` and `model`, with `parts` that have no type, API v1beta",
      test: anyRun(GEMINI_RUNS, isConversation),
    },
    {
      id: "only-contents",
      weight: 2,
      origin: "such a list with nothing but contents in it, API v1beta",
      test: anyRun(GEMINI_RUNS, (run) => isConversation(run) && run.messages.every(isContent)),
    },
  ],
  vetoes: [
    ...misfitVetoes(GEMINI_RUNS, blocksOf),
    {
      id: "agent",
      origin: "the opening of Gemini CLI or Qwen Code, whose own texts would read as a person's",
      test: anyRun(GEMINI_RUNS, ({ messages }) => agentThatOpens(messages) !== undefined),
    },
  ],
  capabilities: { ...RECORDS_ALL, usagePerReply: false, callIds: false },
  grades: RUN_GRADES,
  read: runReader(GEMINI_RUNS),
};

export const gemini: Source = { id: "gemini", name: "Gemini API contents", generic: true, faces: [contents] };
