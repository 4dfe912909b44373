// What a load generator returns, and the JSON Lines writer that most of them use.
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** What a generator wrote, and so what a contender must report. */
export interface Totals {
  sessions: number;
  /** The lines or rows that hold JSON. */
  records: number;
  toolCalls: number;
  /** Includes cached tokens. */
  inputTokens: number;
  outputTokens: number;
  /** Calls that break their tool's schema on purpose. */
  defects: number;
}

export function emptyTotals(): Totals {
  return { sessions: 0, records: 0, toolCalls: 0, inputTokens: 0, outputTokens: 0, defects: 0 };
}

export type Format = "claude-code" | "opencode" | "openai" | "native";

export interface Load {
  /** The file or folder to read. */
  readonly path: string;
  readonly toolsFile?: string;
  readonly bytes: number;
  readonly totals: Totals;
}

export class LinesFile {
  bytes = 0;
  lines = 0;
  readonly #descriptor: number;

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.#descriptor = openSync(path, "w");
  }

  add(record: object): void {
    const line = Buffer.from(`${JSON.stringify(record)}\n`);
    writeFileSync(this.#descriptor, line);
    this.bytes += line.length;
    this.lines++;
  }

  close(): void {
    closeSync(this.#descriptor);
  }
}
