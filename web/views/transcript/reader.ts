import type { Reason } from "../../../src/inspect/verdict.js";
import type { Message, Part } from "../../../src/model/metamodel.js";
import type { Loc } from "../../../src/model/values.js";
import type { Annotations } from "../../../src/writers/transcript/annotations.js";
import type { Note } from "./findings.js";
import type { Passage, Passages, ShownEdit } from "./passages.js";
import type { Outline, Row } from "./rows.js";
import type { Search } from "./search.js";

/** A row unfolds, a passage or an edit is shown whole, a finding is explained, and a message or a call is shown raw. */
export type Openable = Row | Passage | ShownEdit | Note | Message | Part;

/** What the user has opened and is searching for. It is kept outside the rows, which unmount when off screen. */
export interface ReaderState extends Search {
  readonly outline: Outline;
  readonly passages: Passages;
  readonly explanations: Annotations["explanations"];
  readonly reasons: readonly Reason[];
  /** The finding that was stepped to. */
  readonly note?: Note;
  readonly opened: ReadonlySet<Openable>;
  toggle(target: Openable): void;
  goToGap(loc: Loc): void;
  linkTo(message: Message): string;
}
