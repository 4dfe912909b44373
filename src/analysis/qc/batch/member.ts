import type { Delivered } from "../../../inspect/copies/delivered.js";
import type { Finding } from "../check.js";
import type { Place } from "../result.js";
import type { Work } from "./work.js";

/** What is kept in memory of each session until the batch is whole. */
export interface Member extends Work, Delivered {
  /** Its place in the batch, from 0. */
  readonly index: number;
  readonly place: Place;
  /** By its own checks. */
  readonly passed: boolean;
  /** The number of the instruction that it opens with. */
  readonly instruction?: number;
  /** Why its file could not be opened. */
  readonly unreadable?: Finding;
}
