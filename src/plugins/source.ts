// A plugin's source: the shape that it must have, and the guards around its code.

import { isPromise, isRegExp } from "node:util/types";
import { mapValues } from "../base/collections.js";
import { cannot } from "../base/errors.js";
import { asObject } from "../base/json.js";
import type { Wording } from "../base/languages.js";
import { among, flag, listOf, mapOf, objectOf, such, text, zodMessage } from "../base/shapes.js";
import { SessionBuilder } from "../builder/session.js";
import { InputFile } from "../input/file.js";
import type { Head } from "../input/head.js";
import type { Mark } from "../match/engine.js";
import type { Model } from "../model/document.js";
import { GRADES } from "../model/values.js";
import { type Face, type Host, type ReadContext, type Source, USUAL_GRADES } from "../sources/contract.js";
import { CAPABILITIES } from "./api.js";
import { guarded, guardedItems, type PluginFile, synchronous, toPluginError } from "./guard.js";
import { AT_LEAST_ONE, assertShape, code, id, listWithIds, phrase, phraseOf, refuse } from "./shape.js";

const names = listOf(text).optional();
const origin = such(
  {
    en: "a text that names the field it derives from, and the version of the agent that wrote it",
    zh: "一段文本，说明它依据的字段，以及写出该字段的智能体版本",
  },
  (value) => typeof value === "string" && value.trim() !== "",
);
const weight = such({ en: "1, 2 or 3", zh: "1、2 或 3" }, (value) => value === 1 || value === 2 || value === 3);

const FACE = objectOf({
  id,
  title: phrase,
  signals: listWithIds(objectOf({ id, weight, origin, test: code })).refine(
    ({ length }) => length >= 2 && length <= 5,
    zodMessage({ en: "must hold 2 to 5.", zh: "必须有 2 到 5 项。" }),
  ),
  vetoes: listOf(objectOf({ id, origin, test: code })).optional(),
  refines: names,
  capabilities: objectOf(Object.fromEntries(CAPABILITIES.map((name) => [name, flag]))),
  grades: objectOf(mapValues(USUAL_GRADES, () => among(GRADES).optional())).optional(),
  sideFiles: code.optional(),
  read: code,
});

export const SOURCE = objectOf({
  id,
  name: text,
  faces: listWithIds(FACE).min(1, AT_LEAST_ONE),
  tools: objectOf({
    reads: names,
    writes: names,
    shell: mapOf(text).optional(),
    finishes: names,
    freeText: names,
    othersAreCustom: flag.optional(),
  }).optional(),
  companions: listOf(such({ en: "a regular expression", zh: "正则表达式" }, isRegExp)).optional(),
  homes: code.optional(),
});

const aSession = such(
  { en: "a session from context.session()", zh: "context.session() 返回的会话" },
  (value) => value instanceof SessionBuilder,
);
const sessions = such(
  { en: "sessions. Write it as *read(), and yield each", zh: "一系列会话。请写成 *read()，并逐个 yield" },
  (value) => Symbol.iterator in Object(value),
);
const files = listOf(
  such(
    { en: "a file from neighbour()", zh: "neighbour() 返回的文件" },
    (value) => value instanceof InputFile,
  ).optional(),
);

function checking(context: ReadContext): Pick<ReadContext, "session"> {
  return {
    session(loc) {
      const session = context.session(loc);
      const account = session.account.bind(session);
      // The ledger trusts the built-in readers to give each record a fate. This runs for every record, so it uses no schema.
      session.account = (place, fate) => {
        if (typeof asObject(synchronous(fate)).kind !== "string")
          refuse(
            { en: "what it says of a record", zh: "它对记录的处理结果" },
            { en: "must be a fate, such as fate.MAPPED.", zh: "必须是一种 fate，例如 fate.MAPPED。" },
          );
        account(place, fate);
      };
      const lose = session.lose.bind(session);
      session.lose = (lostClass, place, message: Wording | string) => {
        assertShape(phrase, message, "message");
        lose(lostClass, place, phraseOf(message));
      };
      return session;
    },
  };
}

function* checkedSessions(face: Face, file: InputFile, context: ReadContext): Generator<SessionBuilder | Model, void> {
  const read = face.read(file, checking(context) as ReadContext);
  assertShape(sessions, isPromise(read) ? synchronous(read) : read, { en: "its result", zh: "其返回值" });
  for (const session of read) {
    assertShape(aSession, session, { en: "what it yields", zh: "它 yield 的值" });
    yield session;
  }
}

function guardFace(face: Face, source: string, plugin: PluginFile): Face {
  const guardMark = <Kind extends Mark<Head>>(mark: Kind): Kind => ({
    ...mark,
    test: (head: Head) =>
      guarded({ en: `the signal ${mark.id} of ${source}`, zh: `${source} 的特征 ${mark.id}` }, plugin, () =>
        Boolean(synchronous(mark.test(head))),
      ),
  });
  return {
    ...face,
    title: phraseOf(face.title),
    signals: face.signals.map(guardMark),
    vetoes: face.vetoes?.map(guardMark),
    sideFiles: (file) =>
      guarded({ en: `sideFiles of ${source}`, zh: `${source} 的 sideFiles` }, plugin, () => {
        const found = synchronous(face.sideFiles?.(file) ?? []);
        assertShape(files, found, { en: "its result", zh: "其返回值" });
        return found.filter((side) => side !== undefined);
      }),
    read: (file, context) =>
      guardedItems(
        { en: `the reader of ${source}`, zh: `${source} 的读取器` },
        plugin,
        checkedSessions(face, file, context),
      ),
  };
}

function homesOf(source: Source, host: Host, plugin: PluginFile): readonly string[] {
  try {
    const homes = synchronous(source.homes?.(host));
    assertShape(listOf(text), homes, { en: "its result", zh: "其返回值" });
    return homes as readonly string[];
  } catch (error) {
    const what = { en: `homes of ${source.id}`, zh: `${source.id} 的 homes` };
    throw cannot({ en: "look for sessions", zh: "查找会话" }, toPluginError(error, what, plugin).wording);
  }
}

export function guardSource(source: Source, plugin: PluginFile): Source {
  return {
    ...source,
    faces: source.faces.map((face) => guardFace(face as Face, source.id, plugin)),
    homes: source.homes && ((host) => homesOf(source, host, plugin)),
  };
}
