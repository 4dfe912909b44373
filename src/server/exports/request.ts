// Checks a request for an export, and finds its sessions.
import type * as z from "zod";
import { UsageError } from "../../base/errors.js";
import { among, count, flag, listOf, objectOf, validated } from "../../base/shapes.js";
import { SPLITS } from "../../commands/convert/settings.js";
import { isSide, SIDES } from "../../commands/qc/sorting/options.js";
import { REDACTION_MODES } from "../../privacy/redact.js";
import { TRAINER_NAMES } from "../../writers/writer.js";
import type { SessionRow } from "../api.js";
import { THE_REQUEST } from "../requests.js";
import type { ExportRequest } from "./api.js";

const sessions = listOf(count).optional();

const SORTING = objectOf({ to: among(SIDES), sessions });
const CONVERSION = objectOf({
  to: among(["openai", "sharegpt", "model", "html", ...SIDES]),
  sessions,
  for: among(TRAINER_NAMES).optional(),
  split: among(SPLITS).optional(),
  passing: flag.optional(),
  resolved: flag.optional(),
  maskFindings: flag.optional(),
  redact: among(REDACTION_MODES).default("credentials"),
}) satisfies z.ZodType<ExportRequest>;

export function exportRequestIn(body: unknown, rows: readonly SessionRow[]): ExportRequest {
  const converting = validated(CONVERSION, body, { name: THE_REQUEST });
  const request: ExportRequest = isSide(converting.to) ? validated(SORTING, body, { name: THE_REQUEST }) : converting;
  const stray = request.sessions?.find((position) => position >= rows.length);
  if (stray !== undefined)
    throw new UsageError({ en: `The job has no session ${stray}.`, zh: `该任务没有序号为 ${stray} 的会话。` });
  return request;
}
