import { aider } from "./aider/index.js";
import { claudeCode } from "./claude-code/index.js";
import { codex } from "./codex/index.js";
import type { Source } from "./contract.js";
import { trajkit } from "./trajkit/index.js";

// biome-ignore format: one source a line
export const SOURCES: readonly Source[] = [
  aider,
  claudeCode,
  codex,
  trajkit,
];
