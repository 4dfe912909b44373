// Where each layout's output goes.

import { extname, join } from "node:path";
import { UsageError } from "../../base/errors.js";
import { type Draft, type Drafts, existing, namesFolder } from "../../output/drafts.js";
import { refuseToReplace } from "../../output/guard.js";
import type { FileWriter, TableSink, TableWriter, Writer } from "../../writers/writer.js";
import { uniqueNames } from "./file-names.js";
import type { ManifestEntry } from "./manifest.js";
import type { Rendered } from "./render.js";

export type Write = (text: string) => Promise<void> | void;

interface Destination {
  /** Returns where the session is in the output. */
  add(session: Rendered, input: ManifestEntry["input"]): Promise<ManifestEntry["output"]>;
  /** Is called only if some session could be read. An empty result then replaces an earlier one. */
  close(): Promise<void>;
}

interface Place {
  readonly out: string | undefined;
  readonly write: Write;
  readonly drafts: Drafts;
}

function writeWhole(draft: Draft, chunks: readonly string[]): void {
  for (const chunk of chunks) draft.write(chunk);
  draft.close();
}

function toLines({ out, write, drafts }: Place): Destination {
  const draft = out === undefined ? undefined : drafts.create(out, "export");
  let written = 0;
  return {
    async add({ chunks, lines = 0 }) {
      for (const chunk of chunks) await (draft ? draft.write(chunk) : write(chunk));
      written += lines;
      return { firstLine: written - lines + 1, lines };
    },
    close: async () => draft?.close(),
  };
}

/** The session is kept in memory to the end, so that nothing is written if a second one follows. */
function toOneFile({ id }: FileWriter, { out, write, drafts }: Place): Destination {
  if (out !== undefined) refuseToReplace(out, "report");
  let held: readonly string[] | undefined;
  return {
    async add({ chunks }) {
      if (held)
        throw new UsageError({
          en: `There are several sessions, and ${id} is one file for each. Use --out FOLDER/.`,
          zh: `有多个会话，而 ${id} 格式每个会话一个文件。请使用 --out FOLDER/。`,
        });
      held = chunks;
      return undefined;
    },
    async close() {
      if (held && out !== undefined) writeWhole(drafts.create(out, "report"), held);
      else for (const chunk of held ?? []) await write(chunk);
    },
  };
}

function toFolder({ suffix }: FileWriter, folder: string, drafts: Drafts): Destination {
  const nameOf = uniqueNames(suffix);
  return {
    async add({ chunks, stem = "" }) {
      const file = nameOf(stem);
      writeWhole(drafts.create(join(folder, file), "report"), chunks);
      return { file };
    },
    async close() {},
  };
}

/** The name decides, and not the number of sessions, so that a script gets the same shape from every batch. */
function isFolder(out: string): boolean {
  return existing(out)?.isDirectory() ?? (namesFolder(out) || extname(out) === "");
}

function toTables(writer: TableWriter, { out, drafts }: Place): Destination {
  if (out === undefined || existing(out)?.isDirectory() === false)
    throw new UsageError({
      en: `${writer.id} is a set of files. Name a folder for them with --out.`,
      zh: `${writer.id} 格式由多个文件组成。请用 --out 指定一个文件夹。`,
    });
  let opened: Promise<TableSink<unknown>> | undefined;
  const sink = (): Promise<TableSink<unknown>> => {
    opened ??= writer.open((name) => {
      const draft = drafts.create(join(out, name), "tables");
      return (bytes) => draft.write(bytes);
    });
    return opened;
  };
  return {
    async add({ rows }, input) {
      await (await sink()).add(rows, input);
      return undefined;
    },
    close: async () => (await sink()).close(),
  };
}

export function destinationFor(writer: Writer, place: Place): Destination {
  if (writer.layout === "lines" || writer.layout === "rows") return toLines(place);
  if (writer.layout === "tables") return toTables(writer, place);
  const { out, drafts } = place;
  return out !== undefined && isFolder(out) ? toFolder(writer, out, drafts) : toOneFile(writer, place);
}
