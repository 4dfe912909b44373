// The web page of `pi --export`, which holds the whole session as base64.
import { InputError } from "../../base/errors.js";
import { asName, asObject, tryJson } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import { textOf } from "../../input/bytes.js";
import type { InputFile } from "../../input/file.js";
import { itemsOf, rootOf } from "../../input/records.js";
import { within } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { Conversation } from "./conversation.js";
import { EntryReader } from "./entries.js";
import { PAGE } from "./keys.js";

export const SESSION_DATA = '<script id="session-data" type="application/json">';

export function* readPage(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const [, script = ""] = textOf(file).split(SESSION_DATA, 2);
  const [base64 = ""] = script.split("<", 1);
  const data = asObject(tryJson(Buffer.from(base64, "base64").toString()));
  const { header, entries, leafId, systemPrompt, tools } = data;
  if (!Array.isArray(entries))
    throw new InputError({
      en: "the page's session data is missing or cut off. Export the session again",
      zh: "页面中的会话数据缺失或被截断。请重新导出该会话",
    });
  const root = rootOf(file);
  const session = context.session(root);
  const conversation = new Conversation(session, session.main);
  if (!entries.some((entry) => asObject(asObject(entry).message).role === "system")) {
    session.checkKeys(data, root, PAGE);
    conversation.read({ role: "system", content: systemPrompt, toolsAdded: tools }, { loc: root });
  }
  const records = [{ value: header, loc: within(root, "header") }, ...itemsOf(entries, root, "entries")];
  new EntryReader(conversation).readAll(records, asName(leafId));
  yield session;
}
