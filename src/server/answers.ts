// A run leaves each answer in a file, as it may be served. The server only sends those files on.
import { closeSync, openSync, writeFileSync } from "node:fs";
import { jsonLine } from "../base/json-chunks.js";

export const SESSION_ANSWERS = ["model", "transcript"] as const;
export const SESSIONS_FILE = "sessions.json";
export const QUALITY_FILE = "quality.json";

export function answerFile(session: number | string, kind: (typeof SESSION_ANSWERS)[number]): string {
  return `${session}.${kind}.json`;
}

export function writeAnswer(path: string, answer: unknown): void {
  const descriptor = openSync(path, "wx", 0o600);
  try {
    for (const chunk of jsonLine(answer)) writeFileSync(descriptor, chunk);
  } finally {
    closeSync(descriptor);
  }
}
