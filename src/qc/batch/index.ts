export { BATCH_CHECKS, type BatchFacts, batchFactsOf } from "./facts.js";
export { BatchTally } from "./tally.js";
