// What the routes of exports take and give. The page imports these types.
import type { Wording } from "../../base/languages.js";
import type { RedactionMode } from "../../privacy/redact.js";
import type { TrainerName } from "../../writers/writer.js";

/** The body of `POST /api/jobs/:id/exports` and `…/exports/command`. Its keys are named after the flags of `convert`. */
export interface ExportRequest {
  /** `accepted` and `returned` are zips of what those flags of `qc` write, and take no option but `sessions`. */
  readonly to: "openai" | "sharegpt" | "model" | "html" | "accepted" | "returned";
  /** Positions in the job's list. By default all are taken. */
  readonly sessions?: readonly number[];
  readonly for?: TrainerName;
  readonly split?: "turn";
  readonly passing?: boolean;
  readonly resolved?: boolean;
  readonly maskFindings?: boolean;
  /** By default `credentials`. A job whose text is hidden allows only `anchor`. */
  readonly redact?: RedactionMode;
}

/** The command that writes the same, in the folder that holds the input. */
export interface ExportCommand {
  readonly command: string;
  /** The content of the `qc.json` that it names, if it names one. */
  readonly config?: unknown;
  /** What else it needs, and where its result would differ. */
  readonly notes: readonly Wording[];
  /** Why the page does not give this export, if it does not. */
  readonly refusal?: Wording;
}

export interface ExportResult {
  /** For `GET /api/jobs/:id/exports/:export`. Absent where nothing was left to export. */
  readonly id?: string;
  /** What the command prints. */
  readonly summary: readonly Wording[];
}
