// The figures as Markdown, and their place in the manual.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { join } from "node:path";
import { counted, grouped } from "../src/base/words.js";
import type { Load } from "./loads/load.js";
import type { Result } from "./race.js";

const ROOT = join(import.meta.dirname, "..");
const PAGE = join(ROOT, "docs/performance.md");
const MEASURED = /(<!-- measured -->)[\s\S]*?(<!-- end -->)/;
const HEADING = ["Program", "Wall time", "Over the floor", "CPU time", "Peak memory", "Runs", "Range"];

export function megabytes(bytes: number): string {
  return `${bytes < 1e7 ? (bytes / 1e6).toFixed(1) : grouped(Math.round(bytes / 1e6))} MB`;
}

function seconds(value: number): string {
  return `${value.toFixed(2)} s`;
}

function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (Number(sorted[Math.floor(middle)]) + Number(sorted[Math.ceil(middle)])) / 2;
}

function wallTimes({ costs }: Result): number[] {
  return costs.map(({ wallSeconds }) => wallSeconds);
}

function cellsOf(result: Result, floor: Result | undefined): string[] {
  const { label, costs, problem } = result;
  if (problem) return [label, problem, "", "", "", "", ""];
  const walls = wallTimes(result);
  return [
    label,
    seconds(median(walls)),
    floor && !floor.problem ? (median(walls) / median(wallTimes(floor))).toFixed(2) : "",
    seconds(median(costs.map(({ cpuSeconds }) => cpuSeconds))),
    megabytes(Math.max(...costs.map(({ peakBytes }) => peakBytes))),
    String(costs.length),
    costs.length > 1 ? `${Math.min(...walls).toFixed(2)}–${seconds(Math.max(...walls))}` : "",
  ];
}

/** The first result is the floor's. */
export function describeRace(title: string, { bytes, totals }: Load, results: Result[]): string {
  const alignment = HEADING.map((_, column) => (column ? "---:" : "---"));
  const rows = [HEADING, alignment, ...results.map((result) => cellsOf(result, results[0]))];
  return [
    `### ${title}, ${megabytes(bytes)}`,
    `${counted(totals.sessions, "session")}, ${counted(totals.records, "record")}, ${counted(totals.toolCalls, "tool call")}.`,
    rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n"),
  ].join("\n\n");
}

export function describeSetting(args: string[]): string {
  const command = ["npm run bench", ...(args.length ? ["--", ...args] : [])].join(" ");
  const hardware = `${counted(availableParallelism(), "core")} (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const { version } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8")) as { version: string };
  return `Measured by \`${command}\` on ${hardware}, ${type()} ${process.arch}, with Node ${process.versions.node} and trajkit ${version}.`;
}

export function writeToManual(figures: string): void {
  const page = readFileSync(PAGE, "utf8");
  if (!MEASURED.test(page)) throw new Error(`${PAGE} has lost its markers, <!-- measured --> and <!-- end -->.`);
  writeFileSync(
    PAGE,
    page.replace(MEASURED, (_, start, end) => `${start}\n${figures}\n${end}`),
  );
}
