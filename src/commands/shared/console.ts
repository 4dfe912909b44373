// Data goes to standard output. Progress, skips and messages go to standard error.

import { once } from "node:events";
import { fstatSync, writeFileSync } from "node:fs";
import { UsageError } from "../../base/errors.js";
import type { Wording } from "../../base/languages.js";
import { grouped } from "../../base/words.js";
import type { Progress } from "../../engine/options.js";
import { kindOfSkip, reasonIn, type Skip } from "../../input/skips.js";
import { escapeControls, type Paint, paintFor, type Style } from "../../reports/terminal.js";
import { unwritable } from "./exit.js";
import { say, userLanguage } from "./language.js";

export const paint = paintFor(process.stdout);
export const paintNote = paintFor(process.stderr);

export const styleOf = (painter: Paint): Style => ({ paint: painter, language: userLanguage() });

/** Short work shows no progress, and long work redraws it this often. */
const PROGRESS_MS = { first: 500, between: 100 } as const;
const BAR_WIDTH = 24;
const SKIPS_ON_A_TERMINAL = 10;

const PHASES: Readonly<Record<Progress["phase"], Wording>> = {
  recognising: { en: "recognising", zh: "正在识别" },
  reading: { en: "reading", zh: "正在读取" },
};

let progressShown = false;

function clearProgress(): void {
  if (progressShown) process.stderr.write("\r\u001b[K");
  progressShown = false;
}

const goesToFile = fstatSync(process.stdout.fd).isFile();

/** Node's own stream reports success for a write that a full disk cut short. */
function writeToFile(text: string): void {
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    throw new UsageError(unwritable(error));
  }
}

/** Waits when the reader of the output is slower than we are, so that output never piles up in memory. */
export async function write(text: string): Promise<void> {
  if (process.stdout.isTTY) clearProgress();
  if (goesToFile) writeToFile(text);
  // The stream's listener in main.ts decides what an error means.
  else if (!process.stdout.write(text)) await once(process.stdout, "drain").catch(() => undefined);
}

export function print(lines: readonly string[]): Promise<void> {
  return write(`${lines.join("\n")}\n`);
}

export function note(lines: readonly string[]): void {
  clearProgress();
  process.stderr.write(`${lines.join("\n")}\n`);
}

export function tell(...lines: readonly Wording[]): void {
  note(lines.map(say));
}

export function noteWarning(warning: Wording): void {
  note([paintNote("yellow", say({ en: "Warning: ", zh: "警告：" })) + escapeControls(say(warning))]);
}

/** The line for each skip in turn. A benchmark's folder has thousands, which would flood a terminal. */
export function skipLines(mostOfAKind: number): (skip: Skip) => string | undefined {
  const counts = new Map<string, number>();
  return (skip) => {
    const kind = kindOfSkip(skip);
    const count = (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    if (count <= mostOfAKind)
      return escapeControls(
        say({ en: `Skipped ${skip.input}: ${skip.reason}.`, zh: `已跳过 ${skip.input}：${reasonIn(skip, "zh")}。` }),
      );
    return count === mostOfAKind + 1
      ? say({
          en: "Skipped more like that. To list them, send standard error to a file.",
          zh: "还跳过了更多同类的项。如需全部列出，请把标准错误重定向到文件。",
        })
      : undefined;
  };
}

const skipLine = skipLines(process.stderr.isTTY ? SKIPS_ON_A_TERMINAL : Infinity);

export function noteSkip(skip: Skip): void {
  const line = skipLine(skip);
  if (line !== undefined) note([paintNote("dim", line)]);
}

export function progressLine(phase: string, done: number, total: number, elapsedMs: number): string {
  const filled = Math.round((done / total) * BAR_WIDTH);
  const rate = done / (Math.max(elapsedMs, 1) / 1000);
  const left = Math.ceil((total - done) / rate);
  const minutes = Math.round(left / 60);
  const timeLeft = say(
    left >= 90
      ? { en: `${minutes} min left`, zh: `剩余 ${minutes} 分钟` }
      : { en: `${left} s left`, zh: `剩余 ${left} 秒` },
  );
  const bar = "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled);
  return `${phase} ${bar} ${grouped(done)}/${grouped(total)}  ${rate.toFixed(rate < 10 ? 1 : 0)}/s  ${timeLeft}`;
}

/** Draws a bar with the rate and the time left, if standard error is a terminal. */
export function progressBar(): (progress: Progress) => void {
  let phaseStart = performance.now();
  let nextDraw = phaseStart + PROGRESS_MS.first;
  return ({ phase, done, total }) => {
    const now = performance.now();
    if (done === total) {
      clearProgress();
      phaseStart = now;
    } else if (process.stderr.isTTY && now >= nextDraw) {
      process.stderr.write(`\r\u001b[K${progressLine(say(PHASES[phase]), done, total, now - phaseStart)}`);
      progressShown = true;
      nextDraw = now + PROGRESS_MS.between;
    }
  };
}
