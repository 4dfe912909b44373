// Runs a writer over one session, in the thread that read it.
import { jsonLine } from "../../base/json-chunks.js";
import type { Model } from "../../model/document.js";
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
  if (writer.layout === "tables") return { chunks: [], rows: writer.rows(model, context) };
  if (writer.layout === "file") return { chunks: [...writer.chunks(model, context)], stem: fileStem(model) };
  const lines = Array.from(writer.documents(model, context), (document) => [...jsonLine(document)]);
  return { chunks: lines.flat(), lines: lines.length };
}
