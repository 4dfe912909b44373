import type { Check } from "../check.js";
import { parseable } from "./parseable.js";

// biome-ignore format: one check a line
export const CHECKS: readonly Check[] = [
  parseable,
];
