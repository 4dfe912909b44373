// A run leaves each answer in a file, as it may be served. The server sends it on, or makes a report of it.
import { closeSync, openSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { jsonLine } from "../base/json-chunks.js";

export const SESSION_ANSWERS = ["model", "transcript"] as const;
export const SESSIONS_FILE = "sessions.json";
export const QUALITY_FILE = "quality.json";
export const TITLES_FILE = "titles.json";
export const STATS_FILE = "stats.json";
export const MEASURES_FILE = "measures.json";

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

export async function readAnswer<Answer>(folder: string, file: string): Promise<Answer> {
  return JSON.parse(await readFile(join(folder, file), "utf8")) as Answer;
}
