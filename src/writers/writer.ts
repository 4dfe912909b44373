import type { RunnableRule } from "../analysis/lint/rule.js";
import type { CheckInfo } from "../analysis/qc/check.js";
import type { SessionResult } from "../analysis/qc/result.js";
import type { JsonObject } from "../base/json.js";
import type { Model } from "../model/document.js";
import type { Run } from "../model/run/run.js";
import type { Prices } from "../prices/prices.js";
import type { Omission } from "./omissions.js";
import type { Cause } from "./training/causes.js";

export const TRAINER_NAMES = ["openai", "transformers", "ms-swift"] as const;
export type TrainerName = (typeof TRAINER_NAMES)[number];

/** Plain data, so that it can go to a worker. */
export interface WriteOptions {
  /** Chat templates want a call's arguments as an object, and the OpenAI wire format as a string. */
  readonly arguments?: "string" | "object";
  /** The trainer that the rows are shaped for. */
  readonly for?: TrainerName;
  /** Writes a row for each user turn. */
  readonly split?: "turn";
  /** Adds to each training row where it came from, and its size. */
  readonly withMetadata?: boolean;
  /** The user's own price list. Without one, the bundled prices are used. */
  readonly prices?: Prices;
}

/** Reports something that the export leaves out. */
export type NoteOmission = (what: Omission, count?: number) => void;

export interface WriteContext extends WriteOptions {
  /** The ids of replies that the linter or the gate keeps out of training. */
  readonly masked: ReadonlyMap<string, Cause>;
  /** The checks that plugins add, whose findings a model may hold. */
  readonly addedChecks?: readonly CheckInfo[];
  /** For a writer that holds findings: the rules that may have given them, and what the gate said. */
  readonly rules?: readonly RunnableRule[];
  readonly judged?: SessionResult;
  /** The model before redaction. It is for counting: none of its text may be written. */
  readonly unredacted?: Model;
  readonly omit: NoteOmission;
  /** Reports replies that no row trains on. */
  readonly untrained: (cause: Cause, count?: number) => void;
}

interface Described {
  readonly id: string;
  readonly about: string;
  /** The linter's findings go into the model's `reports` before it is written. */
  readonly holdsFindings?: boolean;
  /** It has a place for the actions of calls, which are then worked out. */
  readonly holdsActions?: boolean;
  /** It has a way to keep masked replies out of training. */
  readonly masks?: boolean;
  /** It is made to be passed on, so credentials are hidden unless the user asks to keep them. */
  readonly isFor?: "training" | "people";
  /** The options that change what it writes. */
  readonly takes?: readonly (keyof WriteOptions)[];
}

/** JSON documents, one a line, so that a batch is one file. */
export interface LineWriter extends Described {
  readonly layout: "lines";
  documents(run: Run, context: WriteContext): Iterable<unknown>;
}

export interface WrittenRow {
  readonly columns: JsonObject;
  readonly thread: string;
  /** Those that wrote the trained replies. */
  readonly models: readonly string[];
  readonly trainedReplies: number;
  readonly inferredTools: readonly string[];
}

/** Rows for training, one a line. Equal rows of a batch are written once. */
export interface RowWriter extends Described {
  readonly layout: "rows";
  rows(run: Run, context: WriteContext): Iterable<WrittenRow>;
}

/** One file for each session. */
export interface FileWriter extends Described {
  readonly layout: "file";
  readonly suffix: string;
  chunks(run: Run, context: WriteContext): Iterable<string>;
}

/** Takes the rows of each session in turn, in the main thread. */
export interface TableSink<Rows> {
  /** `input` names the file that the session was read from, redacted as the rows are. */
  add(rows: Rows, input: string | null): Promise<void> | void;
  close(): Promise<void> | void;
}

/** A fixed set of files in a folder, to which every session adds rows. */
export interface TableWriter<Rows = unknown> extends Described {
  readonly layout: "tables";
  /** Plain data, made where the session was read. */
  rows(run: Run, context: WriteContext): Rows;
  /** `create` gives the function that appends to a named file. The files appear whole, or not at all. */
  open(create: (name: string) => (bytes: Uint8Array) => void): Promise<TableSink<Rows>>;
}

export type Writer = LineWriter | RowWriter | FileWriter | TableWriter;

export const LAYOUTS: Readonly<Record<Writer["layout"], string>> = {
  lines: "JSON Lines",
  rows: "JSON Lines",
  file: "a file per session",
  tables: "a folder of tables",
};
