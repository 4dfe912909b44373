// A log is one JSON document, or a `.eval` archive with a header, its indexes, and a file for each sample.
import { asObject, type JsonObject } from "../../base/json.js";
import { MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import type { InputRecord } from "../../input/json-lines.js";
import { itemsOf, recordIn, recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { readSample } from "./sample.js";
import { type Scorer, scorerFor } from "./scores.js";

const START = "_journal/start.json";

const NO_SAMPLES = {
  en: "this Inspect log has no samples: none had finished, they were not logged, or it is only a header",
  zh: "这份 Inspect 日志中没有样本：可能样本都未完成、未被记录，或文件只有头部",
};
const CHUNKED = {
  en: "this Inspect log has its samples in chunks, which are not read. Bring the log that it was converted from",
  zh: "这份 Inspect 日志的样本是分块保存的，无法读取。请提供转换前的日志",
};

/** Inspect appends an entry again when it changes, and unpacking numbers the later ones. */
const INDEX = /^(header|summaries|reductions)\.json( \(\d+\))?$/;

/** A piece of a sample in the layout of `inspect log convert-chunked`, which would pass for a conversation. */
const CHUNK = /_epoch_\d+\/(\w+\/)?\w+\.json$/;

/** What a header, or the journal's copy of it, has around it that is no session. */
export function indexesBeside(file: InputFile): InputFile[] {
  if (file.baseName === "start.json" && file.folders[0] === "_journal") return file.filesIn(".", 1);
  if (file.baseName !== "header.json") return [];
  return [
    ...file.filesIn(".").filter(({ baseName }) => INDEX.test(baseName)),
    ...file.filesIn("_journal", 1),
    ...file.filesIn("samples", 2).filter(({ name }) => CHUNK.test(name)),
  ];
}

/** A log that is running or was killed has only its journal. A sample's id may hold slashes, and so folders. */
export function headerFilesOf(sample: InputFile): InputFile[] {
  const up = "../".repeat(sample.folders.indexOf("samples") + 1);
  const header = up && (sample.neighbour(`${up}header.json`) ?? sample.neighbour(up + START));
  return header ? [header] : [];
}

/** A header lists the ids of all samples, so it is not parsed again for each of them. */
const latestHeaders = new WeakMap<InputFile["tree"], { readonly key: string; readonly record: InputRecord }>();

function headerIn(file: InputFile): InputRecord {
  const latest = latestHeaders.get(file.tree);
  const record = latest?.key === file.key ? latest.record : recordIn(file);
  latestHeaders.set(file.tree, { key: file.key, record });
  return record;
}

function sessionOf(record: InputRecord, log: JsonObject, scorer: Scorer, context: ReadContext): SessionBuilder {
  const session = context.session(record.loc);
  const samples: JsonObject[] = [];
  session.read([record], (sample) => {
    samples.push(sample);
    return MAPPED;
  });
  // Outside of `read`, so that each fault in a sample is entered at its own place.
  for (const sample of samples) {
    session.facts.outcome = scorer(sample, record.loc);
    readSample(sample, asObject(log.eval), session);
  }
  return session;
}

export function* readSamples(file: InputFile, context: ReadContext): Generator<SessionBuilder> {
  const [header] = context.sideFiles.map(headerIn);
  const log = asObject(header?.value);
  const scorer = scorerFor(log);
  for (const record of recordsOf(file)) {
    const session = sessionOf(record, log, scorer, context);
    if (header?.damage)
      session.lose(undefined, header.loc, {
        en: "the log's header is not valid JSON, so its task is unknown",
        zh: "日志的头部不是合法的 JSON，因此不知道其任务",
      });
    yield session;
  }
}

export function* readLog(file: InputFile, context: ReadContext): Generator<SessionBuilder> {
  for (const record of recordsOf(file)) {
    const log = asObject(record.value);
    const samples = itemsOf(log.samples, record.loc, "samples");
    const scorer = scorerFor(log);
    for (const sample of samples) yield sessionOf(sample, log, scorer, context);
    if (samples.length > 0) continue;
    const session = context.session(record.loc);
    session.read([record], () => MAPPED);
    const isChunked = context.sideFiles.some(({ name }) => CHUNK.test(name));
    session.lose(undefined, record.loc, isChunked ? CHUNKED : NO_SAMPLES);
    yield session;
  }
}
