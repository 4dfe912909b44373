import { writeHugeSession, writeSessions } from "./claude-code.js";
import type { Format, Load } from "./load.js";
import { writeStore } from "./opencode.js";
import { writeChats, writeTraces } from "./short-runs.js";

export interface LoadKind {
  readonly id: string;
  readonly title: string;
  /** Its sizes, as multiples of the base size. */
  readonly scales: readonly number[];
  readonly format: Format;
  /** Fills a folder with about this many bytes, the same ones each time. */
  readonly generate: (folder: string, bytes: number) => Load;
}

/** Loads that cost more by the byte are smaller, so that a default run stays near ten minutes. */
export const LOADS: readonly LoadKind[] = [
  {
    id: "sessions",
    title: "Many Claude Code sessions",
    scales: [1, 10],
    format: "claude-code",
    generate: writeSessions,
  },
  { id: "huge", title: "One huge Claude Code session", scales: [3], format: "claude-code", generate: writeHugeSession },
  { id: "store", title: "An OpenCode SQLite store", scales: [0.025, 0.25], format: "opencode", generate: writeStore },
  { id: "runs", title: "One file of short OpenAI runs", scales: [0.01, 0.1], format: "openai", generate: writeChats },
  { id: "traces", title: "One file of native traces", scales: [0.005, 0.05], format: "native", generate: writeTraces },
];
