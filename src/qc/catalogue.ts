import { BATCH_CHECKS } from "./batch/index.js";
import type { CheckInfo } from "./check.js";
import { CHECKS } from "./checks/table.js";

/** Every check, in the order of the reports. The configuration, its schema, the help and the docs derive from it. */
export const CATALOGUE: readonly CheckInfo[] = [...CHECKS, ...BATCH_CHECKS];
