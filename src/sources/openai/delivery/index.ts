// Sessions of coding agents, converted to OpenAI's messages for delivery as training data.
import { asArray, asObject, asObjects, isObject, type JsonObject } from "../../../base/json.js";
import { COMPACTS, type Face, firstRecord, RECORDS_ALL } from "../../contract.js";
import { sessionPerRecord } from "../../shared/session-per-record.js";
import { readDelivery } from "./session.js";

const isConverted = ({ _metadata, content }: JsonObject): boolean =>
  isObject(_metadata) && asObjects(content).some(({ type }) => type === "tool_output");

const isDelivery = ({ messages, meta }: JsonObject): boolean =>
  Array.isArray(messages) && (isObject(asObject(meta).session_meta) || asObjects(messages).some(isConverted));

const hasPartLists = (row: JsonObject): boolean =>
  isDelivery(row) && asObjects(row.messages).some(({ role, content }) => role && asArray(content).length > 0);

export const delivery: Face = {
  id: "delivery",
  title: { en: "a converted session of a coding agent", zh: "经过转换的编程智能体会话" },
  indexKeys: ["messages"],
  signals: [
    {
      id: "converted",
      weight: 3,
      origin:
        "`meta.session_meta` beside `messages`, or a `tool_output` part with `_metadata`, as converted from Claude Code 2.1",
      test: firstRecord(isDelivery),
    },
    {
      id: "part-lists",
      weight: 2,
      origin: "a list of parts as the `content` of such a message, as converted from Claude Code 2.1",
      test: firstRecord(hasPartLists),
    },
  ],
  capabilities: { ...RECORDS_ALL, signatures: false },
  grades: { ...COMPACTS, SubagentLink: "ok" },
  read: sessionPerRecord(readDelivery),
};
