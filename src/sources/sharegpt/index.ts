import { asArray, asName, type JsonObject, unwrapJson } from "../../base/json.js";
import { type Face, RECORDS_ALL, type Source } from "../contract.js";
import { isChatMessage } from "../shared/chat-message.js";
import { misfitVetoes } from "../shared/misfits.js";
import { systemKey } from "../shared/row-fields.js";
import { anyRun, describeRun, type PlainRun, RUN_GRADES, type RunFormat, runReader } from "../shared/runs.js";
import {
  ANSWERERS,
  chosenTurn,
  isSpeaker,
  OWN_SPEAKERS,
  readShareGpt,
  readTurns,
  turnBlocks,
} from "../shared/sharegpt.js";

const RUNS: RunFormat = {
  isMessage: ({ from }) => from !== undefined,
  messagesOf(row) {
    const turns = asArray(row.conversations);
    const chosen = chosenTurn(row);
    return chosen && turns.length > 0 ? [...turns, chosen] : turns;
  },
  readMessages: readTurns,
  readRow(session, row, loc) {
    const used = ["conversations", "model"];
    const system = systemKey(row, row.conversations);
    if (typeof row[system] === "string") used.push(system);
    if (row.tools === "" || Array.isArray(unwrapJson(row.tools))) used.push("tools");
    if (row.final_results === "" || Array.isArray(unwrapJson(row.final_results))) used.push("final_results");
    if (chosenTurn(row)) used.push("chosen");
    const fate = readShareGpt(session, row, loc, { model: asName(row.model) });
    describeRun(session, row, loc, used);
    return fate;
  },
};

const ASKERS = new Set<unknown>(["human", "user"]);

function isTurn(turn: JsonObject, row: JsonObject): boolean {
  const { from, value, role, content } = turn;
  if (from !== undefined) return typeof value === "string" && isSpeaker(from);
  // Outside `conversations`, messages with a role are OpenAI's.
  return (
    row.conversations !== undefined && (isChatMessage(turn) || (OWN_SPEAKERS.has(role) && typeof content === "string"))
  );
}

function isConversation({ row, messages }: PlainRun): boolean {
  const hasRole = (side: ReadonlySet<unknown>): boolean => messages.some(({ from, role }) => side.has(from ?? role));
  return messages.every((turn) => isTurn(turn, row)) && hasRole(ASKERS) && hasRole(ANSWERERS);
}

const conversations: Face = {
  id: "conversations",
  title: { en: "a file of ShareGPT conversations", zh: "ShareGPT 对话文件" },
  indexKeys: ["conversations", "from"],
  signals: [
    {
      id: "speakers",
      weight: 3,
      origin: "only known speakers, with a person and a model among them, as LLaMA-Factory 0.9 reads them",
      test: anyRun(RUNS, isConversation),
    },
    {
      id: "human-turn",
      weight: 2,
      origin: "`from: human` in such a conversation, since the first ShareGPT dumps",
      test: anyRun(RUNS, (run) => run.messages.some(({ from }) => from === "human") && isConversation(run)),
    },
  ],
  vetoes: misfitVetoes(RUNS, turnBlocks),
  capabilities: { ...RECORDS_ALL, plainResults: true, usagePerReply: false, signatures: false, callIds: false },
  grades: RUN_GRADES,
  read: runReader(RUNS),
};

export const shareGpt: Source = { id: "sharegpt", name: "ShareGPT", generic: true, faces: [conversations] };
