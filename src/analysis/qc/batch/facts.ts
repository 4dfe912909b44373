// What the batch checks need of one session, taken while its model is at hand.
import type { Reading } from "../../../inspect/reading.js";
import type { CheckInfo, Finding } from "../check.js";
import { batchIntegrity, identityOf, unreadableOf } from "../checks/batch-integrity.js";
import { duplicateInstructions, type Instruction, instructionOf } from "../checks/duplicate-instructions.js";
import { type QcConfig, settingsOf } from "../config.js";

export const BATCH_CHECKS: readonly CheckInfo[] = [duplicateInstructions, batchIntegrity];

/** Plain data that holds no secret. A check that is turned off leaves its fields out. */
export interface BatchFacts {
  readonly instruction?: Instruction;
  readonly identity?: string;
  readonly unreadable?: Finding;
}

export function batchFactsOf({ inspection, model }: Reading, config: QcConfig): BatchFacts {
  const repeats = settingsOf(duplicateInstructions, config).enabled;
  const integrity = settingsOf(batchIntegrity, config).enabled;
  return {
    instruction: repeats && model ? instructionOf(model) : undefined,
    identity: integrity && model ? identityOf(model) : undefined,
    unreadable: integrity ? unreadableOf(inspection) : undefined,
  };
}
