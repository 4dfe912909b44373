// What the batch checks need of one session. It is plain data that holds no secret, and partial files store it.
import type { Inspection, Reading } from "../../../inspect/reading.js";
import type { Finding } from "../check.js";
import { unreadableFindings } from "../checks/parseable.js";
import { type Instruction, instructionOf } from "./instructions.js";
import { type Work, workOf } from "./work.js";

export interface BatchFacts extends Work {
  readonly instruction?: Instruction;
  readonly unreadable?: Finding;
}

function unreadableOf(inspection: Inspection): Finding | undefined {
  const reasons = inspection.reasons.filter(({ code }) => code === "unreadable");
  return unreadableFindings({ ...inspection, reasons })[0];
}

/** They do not depend on the configuration, since a seen file needs them whichever checks are on. */
export function batchFactsOf({ inspection, model }: Reading): BatchFacts {
  return {
    ...(model && workOf(model)),
    instruction: model && instructionOf(model),
    unreadable: unreadableOf(inspection),
  };
}
