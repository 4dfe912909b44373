// Training rows as text, made where their session was read.
import { createHash } from "node:crypto";
import { sum } from "../../base/collections.js";
import { LimitError } from "../../base/errors.js";
import { toJson } from "../../base/json.js";
import { jsonLine } from "../../base/json-chunks.js";
import { describeBytes, LIMITS } from "../../base/limits.js";
import type { Model } from "../../model/document.js";
import { ownSessionId } from "../../model/scored.js";
import { maskSecrets } from "../../privacy/masking.js";
import type { WriteOptions, WrittenRow } from "../../writers/writer.js";
import type { TrainingCounts } from "./manifest.js";

export interface RenderedRow extends Pick<WrittenRow, "trainedReplies" | "inferredTools"> {
  readonly chunks: readonly string[];
  /** Of the row without its metadata. */
  readonly digest: string;
}

const LINE_END = "}\n";

/** What is not known is empty and not null, since Arrow takes a column's type from the first rows. */
function metadataOf({ thread, models }: WrittenRow, model: Model, size: number): string {
  const { provenance } = model;
  const session = ownSessionId(model) ?? provenance.session ?? "";
  return toJson({ session, source: provenance.source, model: models.join(", "), thread, size });
}

export function renderRows(rows: Iterable<WrittenRow>, model: Model, options: WriteOptions): RenderedRow[] {
  let total = 0;
  return Array.from(rows, (row) => {
    const chunks = [...jsonLine(row.columns)];
    const bytes = sum(chunks.map((chunk) => Buffer.byteLength(chunk)));
    total += bytes;
    if (total > LIMITS.rowsBytes)
      throw new LimitError(
        {
          en: `its rows pass the limit of ${describeBytes(LIMITS.rowsBytes)}`,
          zh: `其训练数据行超过 ${describeBytes(LIMITS.rowsBytes)} 的上限`,
        },
        options.split
          ? { en: "Export it without --split.", zh: "请不带 --split 导出。" }
          : { en: "Export it in another format, such as atif.", zh: "请导出为其他格式，例如 atif。" },
      );
    const hash = createHash("sha256");
    for (const chunk of chunks) hash.update(chunk);
    if (options.withMetadata) {
      const columns = chunks.splice(-2).join("").slice(0, -LINE_END.length);
      chunks.push(`${columns},"metadata":${metadataOf(row, model, bytes - "\n".length)}${LINE_END}`);
    }
    const { trainedReplies, inferredTools } = row;
    return { chunks, digest: hash.digest("base64"), trainedReplies, inferredTools };
  });
}

export function trainingCounts(rows: readonly RenderedRow[], untrained: TrainingCounts["untrained"]): TrainingCounts {
  return {
    rows: rows.length,
    trainedReplies: sum(rows.map(({ trainedReplies }) => trainedReplies)),
    untrained,
    repeatedRows: 0,
    inferredTools: [...new Set(rows.flatMap(({ inferredTools }) => inferredTools))].map((name) => maskSecrets(name)),
  };
}
