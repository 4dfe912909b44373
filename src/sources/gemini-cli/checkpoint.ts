// `/chat save`: the model's context as bare Gemini API history.
import { asArray, asObject } from "../../base/json.js";
import { MALFORMED, MAPPED, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import { itemsOf, recordsOf, rootOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { geminiBlock, geminiParts, isAcknowledgement } from "../shared/gemini.js";
import { readReply, readUser } from "./messages.js";

export function* readCheckpoint(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const session = context.session(rootOf(file));
  session.read(recordsOf(file), ({ history }, root) => {
    const [turns, { main }] = [asArray(history), session];
    const summaries = new Set(
      turns.filter((_, index) => isAcknowledgement(geminiParts(asObject(turns[index + 1]).parts))),
    );
    session.read(itemsOf(history, root, "history"), (turn, loc) => {
      if (turn.role !== "user" && turn.role !== "model") return unknown(turn.role);
      if (!Array.isArray(turn.parts)) return MALFORMED;
      const parts = geminiParts(turn.parts);
      if (turn.role === "model") readReply(main, { loc }, { content: parts });
      else if (summaries.has(turn)) main.summary({ loc }, parts.map(geminiBlock));
      else readUser(main, { loc }, parts);
      return MAPPED;
    });
    return Array.isArray(history) ? MAPPED : MALFORMED;
  });
  yield session;
}
