// The outcomes that a user gives in a file. They are plain data, since each worker gets them.
import type { Listing } from "../../layouts/contract.js";
import type { Scored } from "../../model/scored.js";

/** A row names its run by `session` or `file`, and may then give it a task. Otherwise it does by `id`. */
export interface OutcomeRow extends Omit<Scored, "trial"> {
  readonly session?: string;
  /** With `/`, and absolute if it leads out of the folder in which it starts. */
  readonly file?: string;
  /** A task, a session or the name of a file. */
  readonly id?: string;
}

export interface OutcomeTable {
  /** The `file` of each outcome's location. */
  readonly file: string;
  readonly rows: readonly OutcomeRow[];
  readonly rest?: Listing["rest"];
}

export const nameOf = ({ session, file, id }: OutcomeRow): string => session ?? file ?? id ?? "";
