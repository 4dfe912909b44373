import type { BatchCheck } from "../batch/check.js";
import type { Check } from "../check.js";
import { batchIntegrity } from "./batch-integrity.js";
import { blockStructure } from "./block-structure.js";
import { consecutiveRoles } from "./consecutive-roles.js";
import { dangerousOperations } from "./dangerous-operations.js";
import { duplicateInstructions } from "./duplicate-instructions.js";
import { duplicateRuns } from "./duplicate-runs.js";
import { junkInput } from "./junk-input.js";
import { languageRatio } from "./language-ratio.js";
import { minTurns } from "./min-turns.js";
import { modelAllowlist } from "./model-allowlist.js";
import { modelConsistency } from "./model-consistency.js";
import { parseable } from "./parseable.js";
import { reasoningEffort } from "./reasoning-effort.js";
import { repeatedCalls } from "./repeated-calls.js";
import { secretLeak } from "./secret-leak.js";
import { shortReplies } from "./short-replies.js";
import { taskClosure } from "./task-closure.js";
import { thinkingDensity } from "./thinking-density.js";
import { thinkingSignature } from "./thinking-signature.js";
import { thinkingSubstance } from "./thinking-substance.js";
import { tokenUsage } from "./token-usage.js";
import { toolCount } from "./tool-count.js";
import { toolDiversity } from "./tool-diversity.js";
import { toolErrorRate } from "./tool-error-rate.js";
import { toolFields } from "./tool-fields.js";
import { toolPairing } from "./tool-pairing.js";
import { truncation } from "./truncation.js";
import { validRoles } from "./valid-roles.js";

// biome-ignore format: one check a line
export const CHECKS: readonly Check[] = [
  parseable,
  validRoles,
  consecutiveRoles,
  toolPairing,
  blockStructure,
  truncation,
  tokenUsage,
  modelConsistency,
  modelAllowlist,
  reasoningEffort,
  thinkingDensity,
  thinkingSubstance,
  thinkingSignature,
  minTurns,
  taskClosure,
  toolErrorRate,
  toolFields,
  toolCount,
  toolDiversity,
  repeatedCalls,
  dangerousOperations,
  junkInput,
  shortReplies,
  secretLeak,
  languageRatio,
];

export const BATCH_CHECKS: readonly BatchCheck[] = [duplicateInstructions, batchIntegrity, duplicateRuns];
