import { asObjects, asString, isObject, type JsonObject } from "../../base/json.js";
import { firstRecord, hasKeys, type ReferenceFace, type Source } from "../contract.js";

const INSTEAD = {
  en: "Bring the conversation as OpenAI messages instead, or add a reader with --plugin.",
  zh: "请改为提供 OpenAI messages 格式的对话，或用 --plugin 添加读取器。",
};

const isSession = (record: JsonObject): boolean =>
  Array.isArray(record.history) && hasKeys(record, "sessionId", "workspaceDirectory");

const session: ReferenceFace = {
  id: "session",
  title: { en: "a session file", zh: "会话文件" },
  indexKeys: ["workspaceDirectory"],
  signals: [
    {
      id: "session",
      weight: 3,
      origin: "`history` beside `sessionId` and `workspaceDirectory`, since 2024",
      test: firstRecord(isSession),
    },
    {
      id: "items",
      weight: 2,
      origin: "`message` and `contextItems` in an item of `history`, since 2024",
      test: firstRecord(({ history }) =>
        asObjects(history).some((item) => isObject(item.message) && hasKeys(item, "contextItems")),
      ),
    },
  ],
  instead: INSTEAD,
};

const isEntry = (record: JsonObject): boolean =>
  hasKeys(record, "sessionId", "title", "dateCreated", "workspaceDirectory") && !hasKeys(record, "history");

const index: ReferenceFace = {
  id: "index",
  title: { en: "the list of sessions", zh: "会话列表" },
  indexKeys: ["workspaceDirectory"],
  signals: [
    {
      id: "entry",
      weight: 3,
      origin: "`sessionId`, `title`, `dateCreated` and `workspaceDirectory`, since 2024",
      test: firstRecord(isEntry),
    },
    {
      id: "time",
      weight: 2,
      origin: "milliseconds as text in such a `dateCreated`, since 2024",
      test: firstRecord((record) => isEntry(record) && /^\d{13}$/.test(asString(record.dateCreated) ?? "")),
    },
  ],
  instead: { en: `It holds no messages. ${INSTEAD.en}`, zh: `其中没有消息。${INSTEAD.zh}` },
};

export const continueDev: Source = { id: "continue", name: "Continue", faces: [session, index] };
