import { mapValues } from "../base/collections.js";
import { worded } from "../base/languages.js";
import type { Conformance, Model } from "../model/document.js";
import { type ElementsByClass, elementsOf } from "../model/elements.js";
import { ACCOUNTS } from "./invariants/accounts.js";
import type { Invariant } from "./invariants/contract.js";
import { DIVISIONS } from "./invariants/divisions.js";
import { MESSAGES } from "./invariants/messages.js";
import { STRUCTURE } from "./invariants/structure.js";

export const INVARIANTS: readonly Invariant[] = [...STRUCTURE, ...MESSAGES, ...DIVISIONS, ...ACCOUNTS];

/** At most this many violations are listed for each invariant. The counts are not capped. */
const LISTED_VIOLATIONS = 20;

/** The types have not been checked yet, so an id may be anything. */
function positionsById(elements: readonly { readonly id?: unknown; readonly loc: unknown }[]): Map<unknown, number> {
  const positions = new Map<unknown, number>();
  elements.forEach(({ id }, position) => {
    positions.set(id, position);
  });
  return positions;
}

export function checkConformance(model: Model, elements: ElementsByClass = elementsOf(model)): Conformance {
  const subject = { model, elements, positions: mapValues(elements, positionsById) };
  const conformance: Conformance = { errors: 0, warnings: 0, violations: [] };
  for (const { id, severity, check } of INVARIANTS) {
    let found = 0;
    check(subject, (message, loc) => {
      if (++found <= LISTED_VIOLATIONS)
        conformance.violations.push({ invariant: id, severity, ...worded("message", message), loc });
    });
    conformance[severity === "ERROR" ? "errors" : "warnings"] += found;
    // The later invariants rely on the types.
    if (id === "I1" && found > 0) break;
  }
  return conformance;
}
