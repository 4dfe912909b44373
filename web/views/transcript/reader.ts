import type { Part } from "../../../src/model/metamodel.js";
import type { Row } from "./rows.js";
import type { Hit } from "./texts.js";

/** What the user has opened and is searching for. It is kept outside the rows, which unmount when off screen. */
export interface ReaderState {
  /** Unfolded rows, and parts whose text is shown whole. */
  readonly opened: ReadonlySet<Row | Part>;
  toggle(target: Row | Part): void;
  readonly query: string;
  readonly pattern?: RegExp;
  readonly hit?: Hit;
}
