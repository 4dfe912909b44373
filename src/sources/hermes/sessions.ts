// The store and its export hold the same rows.
import { getOrCreate, groupBy } from "../../base/collections.js";
import { asName, asObject, type JsonObject, tryJson } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import { withDatabase } from "../../input/database.js";
import type { InputFile } from "../../input/file.js";
import { linesOf } from "../../input/lines.js";
import { itemsOf, recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { familyFinder, readFamily, type Stored } from "./family.js";

export function readStore(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  return withDatabase(file, function* (database) {
    const index = Array.from(
      database.rows("sessions", { columns: ["id", "parent_session_id"], orderBy: ["started_at"] }),
      ({ value }) => value,
    );
    const messagesOf = (id: string) => () => [
      ...database.rows("messages", { where: { session_id: id }, orderBy: ["id"] }),
    ];
    const familyOf = familyFinder(index);
    const ids = new Set(index.map(({ id }) => asName(id) ?? ""));
    for (const family of groupBy(ids, familyOf).values()) {
      const members = family.flatMap((id) =>
        Array.from(database.rows("sessions", { where: { id } }), (record) => ({
          record,
          row: record.value,
          messages: messagesOf(id),
          usageRows: () => [...database.rows("session_model_usage", { where: { session_id: id } })],
        })),
      );
      yield* readFamily(members, context);
    }
    for (const { value, loc } of database.rows("messages", { columns: ["session_id"] })) {
      const id = asName(value.session_id) ?? "";
      if (ids.has(id)) continue;
      ids.add(id);
      // Messages whose session row is gone are read under an empty placeholder record.
      yield* readFamily(
        [{ record: { value: undefined, loc, damage: "malformed" }, row: { id }, messages: messagesOf(id) }],
        context,
      );
    }
  });
}

/** The ids and parents of an export's sessions. Most have no links and no id twice, and are spared a second parsing. */
function linksIn(file: InputFile): JsonObject[] {
  const ids = new Set<unknown>();
  for (const { text } of linesOf(file)) {
    // Parsed, since a slice of the line would keep all of it in memory.
    const id = tryJson(/^\{"id":\s*("[^"]{1,200}")/.exec(text)?.[1] ?? "null");
    const isRepeated = id !== null && ids.has(id);
    ids.add(id);
    if (!isRepeated && !/"parent_session_id":\s*"/.test(text)) continue;
    return Array.from(recordsOf(file), ({ value }) => {
      const { id, parent_session_id } = asObject(value);
      return { id, parent_session_id };
    });
  }
  return [];
}

/** A session is held only until the last of its family has come. */
export function* readExport(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const links = linksIn(file);
  const familyOf = familyFinder(links);
  const families = groupBy(links, ({ id }) => familyOf(id));
  const waiting = new Map<unknown, Stored[]>();
  for (const record of recordsOf(file)) {
    const row = asObject(record.value);
    const messages = Array.isArray(row.messages) ? () => itemsOf(row.messages, record.loc, "messages") : undefined;
    const family = familyOf(row.id);
    const members = getOrCreate(waiting, family, () => []);
    members.push({ record, row, messages });
    if (family !== undefined && members.length < (families.get(family)?.length ?? 0)) continue;
    waiting.delete(family);
    yield* readFamily(members, context);
  }
  for (const members of waiting.values()) yield* readFamily(members, context);
}
