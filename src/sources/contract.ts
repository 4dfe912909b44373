// All that trajkit knows of an agent or a format is one Source. Outside sources/, nothing names it.
// A source imports from another only if it is a fork that shares a format, to veto that one's files, or to
// migrate stored models.

import type { JsonObject } from "../base/json.js";
import type { Wording } from "../base/languages.js";
import type { History } from "../builder/history.js";
import type { SessionBuilder } from "../builder/session.js";
import type { InputFile } from "../input/file.js";
import type { Head } from "../input/head.js";
import type { Signal, Veto } from "../match/engine.js";
import type { Capabilities, Grades, Model, ToolCatalogue } from "../model/document.js";
import type { Loc } from "../model/values.js";

/** How a file is related to others of its source, as far as its head shows. Related files are read as one unit. */
export interface Kinship {
  /** What other files call this one. */
  readonly id?: string;
  /** Further sessions in it that subagent files name as their parent. These come from the face's `joinedIds`. */
  readonly otherIds?: readonly string[];
  /** It holds a subagent of the file with this id, and is read by that file's reader. */
  readonly parent?: string;
  /** A less sure id of that file, for where none has `parent`. */
  readonly likelyParent?: string;
  /** It was forked from the file with this id, and is read after that one. */
  readonly origin?: string;
  /** Equal in files that may hold copies of each other's records, where none of them names its origin. */
  readonly lineage?: string;
  /** When the file was begun. Within a lineage, the earliest is the origin. */
  readonly openedAt?: string;
}

export interface Relative {
  readonly file: InputFile;
  readonly kinship: Kinship;
}

export interface ReadContext {
  /** Starts a session that begins at `loc`. */
  session(loc: Loc): SessionBuilder;
  /** What the face said of the file that is being read. */
  readonly kinship: Kinship;
  /** The side files that the face found for it. */
  readonly sideFiles: readonly InputFile[];
  /** The files that name `file` as their parent. Each file is given once, so a walk over them cannot loop. */
  children(file: InputFile): readonly Relative[];
  /** The file that this one was forked from, if the input holds it. */
  readonly origin: InputFile | undefined;
  /** Shared by the related files of this unit. Absent where there is nothing to have copied from. */
  readonly history: History | undefined;
  /** Only the inspection will be used, so text that changes nothing in it may be left empty. */
  readonly onlyInspected: boolean;
}

interface FaceMarks {
  /** `stream` is for what an agent prints, where lines of its standard error may lie between the records. */
  readonly id: string;
  /** What the file is, to follow "This is": "a session transcript". */
  readonly title: Wording;
  /**
   * The face is scored only on a file whose head has one of these: as a key of a record, also inside a line that is a
   * list, or as a table. A pair is a key inside another. Name the rarest that every such file has. A face for text has
   * none, and is always scored.
   */
  readonly indexKeys?: readonly (string | readonly [outer: string, inner: string])[];
  /** Two to five. Those that look at a name or a folder weigh 1. */
  readonly signals: readonly Signal<Head>[];
  readonly vetoes?: readonly Veto<Head>[];
  /** Sources that this face is a special case of. Its signals must then be marks that those lack. */
  readonly refines?: readonly string[];
}

/** One of the outputs that a source writes. */
export interface Face extends FaceMarks {
  readonly capabilities: Omit<Capabilities, "tools">;
  /** Where the face differs from `USUAL_GRADES`. */
  readonly grades?: Partial<Grades>;
  kinship?(head: Head): Kinship;
  /** The sessions in a file that may have been joined from several. Asked only if a subagent's parent is not found. */
  joinedIds?(file: InputFile): readonly string[];
  /** Files that are part of this one's sessions by the format's layout. They are not listed as inputs. */
  sideFiles?(file: InputFile): readonly InputFile[];
  /** Where the subagents of a file that was named alone may lie. Only those that descend from it are read. */
  nearby?(file: InputFile): readonly InputFile[];
  /** Yields each session as soon as it is whole, so that only one is held at a time. */
  read(file: InputFile, context: ReadContext): Iterable<SessionBuilder | Model>;
}

/** A known output that holds no trajectory, or that has no reader. Detection never picks it, and uses it to explain the refusal. */
export interface ReferenceFace extends FaceMarks {
  /** What to bring instead, as a sentence. */
  readonly instead: Wording;
}

/** The machine on which `trajkit find` looks. */
export interface Host {
  /** A variable that is empty is left out. */
  readonly env: Readonly<Record<string, string | undefined>>;
  readonly platform: NodeJS.Platform;
  readonly home: string;
}

export interface Source {
  readonly id: string;
  readonly name: string;
  /** A format that many producers write. Any face of a source that is not generic takes precedence. */
  readonly generic?: boolean;
  readonly faces: readonly (Face | ReferenceFace)[];
  readonly tools?: ToolCatalogue;
  /** Paths of indexes and settings that lie among its sessions. In a folder that has sessions, they are skipped. */
  readonly companions?: readonly RegExp[];
  /**
   * The ends of the paths under which it writes one session more than once, as in a checkpoint or after a migration.
   * Where two such ends differ, the gate does not blame the supplier for the copy.
   */
  readonly keptTwice?: readonly RegExp[];
  /**
   * The files and folders in which it keeps sessions, joined with `/`. A `*` stands for any part of one name.
   * Name the sessions' own place, never a folder that also holds settings or logins.
   */
  homes?(host: Host): readonly string[];
}

export const USUAL_GRADES: Grades = {
  Session: "ok",
  Agent: "derivable",
  Tool: "derivable",
  Trajectory: "ok",
  Turn: "derivable",
  Step: "derivable",
  Message: "ok",
  Part: "ok",
  CompactionRecord: "unavailable",
  ContextEpoch: "unavailable",
  SubagentLink: "unavailable",
  AnalysisReport: "unavailable",
  AnalysisRecord: "unavailable",
};

/** The grades of a face that records its compactions. */
export const COMPACTS = { CompactionRecord: "ok", ContextEpoch: "derivable" } as const;

/** The capabilities of a face that records everything. Spread it, and turn off what a face lacks. */
export const RECORDS_ALL: Face["capabilities"] = {
  prompts: true,
  usagePerReply: true,
  reasoning: true,
  signatures: true,
  callIds: true,
  results: true,
};

export function isReadable(face: Face | ReferenceFace): face is Face {
  return "read" in face;
}

/** A source without one is only recognised, so that its refusal can say what the file is. */
export function hasReader({ faces }: Source): boolean {
  return faces.some(isReadable);
}

/** A signal's test: some record of the head passes. */
export function anyRecord(test: (record: JsonObject) => boolean): (head: Head) => boolean {
  return (head) => head.records.some(test);
}

/** A signal's test: the first record, or the one object of a document, passes. */
export function firstRecord(test: (record: JsonObject) => boolean): (head: Head) => boolean {
  return ({ records: [first] }) => first !== undefined && test(first);
}

/** A signal's test: the database has this table, with these columns. */
export function hasTable(table: string, ...columns: readonly string[]): (head: Head) => boolean {
  return ({ database }) => database?.has(table, ...columns) ?? false;
}

export function hasKeys(record: JsonObject, ...keys: readonly string[]): boolean {
  for (const key of keys) if (!Object.hasOwn(record, key)) return false;
  return true;
}
