import type { Rule } from "../rule.js";

// biome-ignore format: one rule a line
export const RULES: readonly Rule[] = [
];
