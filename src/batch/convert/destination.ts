// Where each layout's output goes.
import { join } from "node:path";
import { UsageError } from "../../base/errors.js";
import type { FileWriter, TableSink, TableWriter, Writer } from "../../writers/writer.js";
import { type Draft, type Drafts, existing, namesFolder } from "../files/drafts.js";
import { uniqueNames } from "./file-names.js";
import type { ManifestEntry } from "./manifest.js";
import type { Rendered } from "./render.js";

export type Write = (text: string) => Promise<void> | void;

export interface Destination {
  /** Returns where the session is in the output. */
  add(session: Rendered): Promise<ManifestEntry["output"]>;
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
  const draft = out === undefined ? undefined : drafts.create(out);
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

/** Unless `out` is plainly a folder, the first session is held until it is known whether it is the only one. */
function toFiles({ id, suffix }: FileWriter, { out, write, drafts }: Place): Destination {
  const stats = out === undefined ? undefined : existing(out);
  const nameOf = uniqueNames(suffix);
  let folder = out !== undefined && (stats?.isDirectory() || namesFolder(out)) ? out : undefined;
  let held: { readonly name: string; readonly chunks: readonly string[] } | undefined;
  if (out !== undefined && stats?.isFile()) drafts.guard.refuseToOverwrite(out);
  return {
    async add({ chunks, stem = "" }) {
      const name = nameOf(stem);
      if (held) {
        if (out === undefined || stats || out.toLowerCase().endsWith(suffix))
          throw new UsageError(`There are several sessions, and ${id} is one file for each. Name a folder with --out.`);
        folder = out;
        writeWhole(drafts.create(join(folder, held.name)), held.chunks);
        held = undefined;
      }
      if (folder === undefined) held = { name, chunks };
      else writeWhole(drafts.create(join(folder, name)), chunks);
      return { file: name };
    },
    async close() {
      if (held && out !== undefined) writeWhole(drafts.create(out), held.chunks);
      else for (const chunk of held?.chunks ?? []) await write(chunk);
    },
  };
}

function toTables(writer: TableWriter, { out, drafts }: Place): Destination {
  if (out === undefined || existing(out)?.isDirectory() === false)
    throw new UsageError(`${writer.id} is a set of files. Name a folder for them with --out.`);
  let opened: Promise<TableSink<unknown>> | undefined;
  const sink = (): Promise<TableSink<unknown>> => {
    opened ??= writer.open((name) => {
      const draft = drafts.create(join(out, name));
      return (bytes) => draft.write(bytes);
    });
    return opened;
  };
  return {
    async add({ rows }) {
      await (await sink()).add(rows);
      return undefined;
    },
    close: async () => (await sink()).close(),
  };
}

export function destinationFor(writer: Writer, place: Place): Destination {
  if (writer.layout === "lines") return toLines(place);
  return writer.layout === "file" ? toFiles(writer, place) : toTables(writer, place);
}
