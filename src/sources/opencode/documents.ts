// Sessions that are JSON files: an export, and the storage tree that came before SQLite.

import { compareText } from "../../base/collections.js";
import { asArray, asName, asObject, isObject, type JsonObject } from "../../base/json.js";
import { MALFORMED, MAPPED } from "../../builder/fate.js";
import { fromEpochMs } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { itemsOf, recordIn, recordsOf } from "../../input/records.js";
import type { Face, Kinship, ReadContext } from "../contract.js";
import { readSession } from "./session.js";
import { createdAt, identityOf, type RawMessage, type StoredSession } from "./stored.js";

/** How one kind of file holds a session. */
interface Layout {
  infoOf(document: JsonObject): unknown;
  entriesOf(record: InputRecord, file: InputFile): RawMessage[];
}

const idOf = (value: unknown): string | undefined => asName(asObject(value).id);

function kinshipOf(info: unknown, firstMessage: unknown): Kinship {
  const parent = asName(asObject(info).parentID);
  return { id: idOf(info), parent, lineage: identityOf(firstMessage), openedAt: fromEpochMs(createdAt(info)) };
}

function storedIn(file: InputFile, context: ReadContext, layout: Layout, record: InputRecord): StoredSession {
  const info = layout.infoOf(asObject(record.value));
  const { fork } = asObject(info);
  return {
    id: idOf(info),
    loc: record.loc,
    info: asObject(info),
    forkedFrom: asName(asObject(fork).sessionID),
    entries(session) {
      session.read([record], () => (idOf(info) === undefined ? MALFORMED : MAPPED));
      return layout.entriesOf(record, file);
    },
    children: () =>
      context
        .children(file)
        .flatMap(({ file: child }) => Array.from(recordsOf(child), (own) => storedIn(child, context, layout, own))),
  };
}

function readerOf(layout: Layout): Face["read"] {
  return function* (file, context) {
    for (const record of recordsOf(file)) {
      const stored = storedIn(file, context, layout, record);
      // Where exports were joined, the file's subagents are those of the first.
      const own = stored.id === context.kinship.id ? stored : { ...stored, children: () => [] };
      yield readSession(own, context, { dialect: {}, history: context.history });
    }
  };
}

const unwrapped = (message: unknown): unknown => asObject(message).info ?? message;

export const EXPORT: Pick<Face, "kinship" | "read"> = {
  kinship: ({ records: [first] }) => kinshipOf(first?.info, unwrapped(asArray(first?.messages)[0])),
  read: readerOf({
    infoOf: ({ info }) => info,
    entriesOf: ({ value, loc }) =>
      itemsOf(asObject(value).messages, loc, "messages").map((item) => ({
        id: idOf(unwrapped(item.value)),
        value: unwrapped(item.value),
        loc: item.loc,
        parts: itemsOf(asObject(item.value).parts, item.loc, "parts"),
      })),
  }),
};

/** The id comes from content, so it must be one plain name. */
function filesUnder(session: InputFile, folder: "message" | "part", id: string | undefined): InputFile[] {
  const files = id !== undefined && /^[\w-]+$/.test(id) ? session.filesIn(`../../${folder}/${id}`) : [];
  return files
    .filter(({ baseName }) => /\.json(\.|$)/i.test(baseName))
    .sort((a, b) => compareText(a.baseName, b.baseName));
}

function messagesOf(
  file: InputFile,
  info: unknown,
): (InputRecord & { readonly id: string; readonly file: InputFile })[] {
  return filesUnder(file, "message", idOf(info))
    .map((own) => {
      const record = recordIn(own);
      return { ...record, id: idOf(record.value) ?? own.stem, file: own };
    })
    .sort((a, b) => (createdAt(a.value) ?? 0) - (createdAt(b.value) ?? 0));
}

export const STORAGE_TREE: Pick<Face, "kinship" | "sideFiles" | "nearby" | "read"> = {
  kinship: ({ file, records: [info] }) => kinshipOf(info, messagesOf(file, info)[0]?.value),
  sideFiles(file) {
    const { value } = recordIn(file);
    return isObject(value)
      ? messagesOf(file, value).flatMap((message) => [message.file, ...filesUnder(file, "part", message.id)])
      : [];
  },
  nearby: (file) => file.filesIn("."),
  read: readerOf({
    infoOf: (document) => document,
    entriesOf: ({ value }, file) =>
      messagesOf(file, value).map((message) => ({
        ...message,
        parts: filesUnder(file, "part", message.id).map(recordIn),
      })),
  }),
};
