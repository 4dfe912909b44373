// Runs a writer over one session, in the thread that read it.
import { jsonLine } from "../../base/json-chunks.js";
import type { Model } from "../../model/document.js";
import { Run } from "../../model/run/run.js";
import type { WriteContext, Writer } from "../../writers/writer.js";
import { fileStem } from "./file-names.js";

/** Plain data, by the writer's layout. */
export interface Rendered {
  readonly chunks: readonly string[];
  readonly lines?: number;
  readonly stem?: string;
  readonly rows?: unknown;
}

export function render(writer: Writer, model: Model, context: WriteContext): Rendered {
  const run = new Run(model);
  if (writer.layout === "tables") return { chunks: [], rows: writer.rows(run, context) };
  if (writer.layout === "file") return { chunks: [...writer.chunks(run, context)], stem: fileStem(model) };
  const lines = Array.from(writer.documents(run, context), (document) => [...jsonLine(document)]);
  return { chunks: lines.flat(), lines: lines.length };
}
