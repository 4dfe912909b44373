import { mapValues } from "../base/collections.js";
import type { Conformance, Model } from "../model/document.js";
import { type ElementsByClass, elementsOf } from "../model/elements.js";
import { ACCOUNTS } from "./invariants/accounts.js";
import type { Invariant } from "./invariants/contract.js";
import { DIVISIONS } from "./invariants/divisions.js";
import { MESSAGES } from "./invariants/messages.js";
import { Positions } from "./invariants/positions.js";
import { STRUCTURE } from "./invariants/structure.js";

export const INVARIANTS: readonly Invariant[] = [...STRUCTURE, ...MESSAGES, ...DIVISIONS, ...ACCOUNTS];

/** Each invariant lists this many violations. The counts go on. */
const LISTED_VIOLATIONS = 20;

export function conform(model: Model, elements: ElementsByClass = elementsOf(model)): Conformance {
  const subject = { model, elements, positions: mapValues(elements, (list) => new Positions(list)) };
  const conformance: Conformance = { errors: 0, warnings: 0, violations: [] };
  for (const { id, severity, check } of INVARIANTS) {
    let found = 0;
    check(subject, (message, loc) => {
      if (++found <= LISTED_VIOLATIONS) conformance.violations.push({ invariant: id, severity, message, loc });
    });
    conformance[severity === "ERROR" ? "errors" : "warnings"] += found;
    // The later invariants rely on the types.
    if (id === "I1" && found > 0) break;
  }
  return conformance;
}
