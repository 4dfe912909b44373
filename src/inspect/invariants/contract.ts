import type { Wording } from "../../base/languages.js";
import type { Model, Violation } from "../../model/document.js";
import type { ElementsByClass } from "../../model/elements.js";
import type { Loc } from "../../model/values.js";

interface Subject {
  readonly model: Model;
  readonly elements: ElementsByClass;
  /** The position of each element in its class's list, by id. Of two with one id, it has the later. */
  readonly positions: Readonly<Record<keyof ElementsByClass, ReadonlyMap<unknown, number>>>;
}

export interface Invariant {
  readonly id: string;
  readonly severity: Violation["severity"];
  /** What holds in a model that conforms. */
  readonly statement: string;
  /** A message holds ids that trajkit made, and none of the input's text. */
  check(subject: Subject, report: (message: Wording, loc?: Loc) => void): void;
}
