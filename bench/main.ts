// The benchmark's command line. docs/performance.md gives the method.
import { mkdtempSync, rmSync } from "node:fs";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { run } from "../test/interop/run.js";
import { LOADS } from "./loads/table.js";
import { measure } from "./measure.js";
import { COMMANDS, FLOOR } from "./ours.js";
import { PEERS } from "./peers.js";
import { type Limits, race } from "./race.js";
import { describeRace, describeSetting, megabytes, writeToManual } from "./report.js";

const CONTENDERS = [...COMMANDS, ...PEERS];
const NAMES = [...LOADS, ...CONTENDERS].map(({ id }) => id);
const DEFAULT_LIMITS: Limits = { runs: 5, seconds: 10 };

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

function knownNames(text: string): string[] {
  const names = text.split(",");
  if (!names.every((name) => NAMES.includes(name))) throw new InvalidArgumentError(`Choose from ${NAMES.join(", ")}.`);
  return names;
}

const program: Command = new Command("npm run bench --")
  .description("Time trajkit beside a floor and other programs, on generated loads")
  .option("--size <megabytes>", "the base size, which every load is a multiple of", wholeNumber, 200)
  .option(
    "--runs <n>",
    `run each program exactly this often (default: ${DEFAULT_LIMITS.runs} times, or until it has taken ${DEFAULT_LIMITS.seconds} s)`,
    wholeNumber,
  )
  .option("--only <names>", `these loads or programs, with commas: ${NAMES.join(", ")}`, knownNames)
  .option("--write", "put the tables in docs/performance.md")
  .parse();
const { size, runs, only, write } = program.opts<{ size: number; runs?: number; only?: string[]; write?: true }>();

/** Those that `--only` names, or all if it names none of their kind. */
function chosen<Item extends { id: string }>(items: readonly Item[]): readonly Item[] {
  const named = items.filter(({ id }) => only?.includes(id));
  return named.length ? named : items;
}

const races = chosen(LOADS).flatMap((kind) => {
  const contenders = chosen(CONTENDERS).filter(({ formats }) => formats?.includes(kind.format) ?? true);
  return contenders.length ? kind.scales.map((scale) => ({ ...kind, bytes: scale * size * 1e6, contenders })) : [];
});
if (races.length === 0) program.error("None of those programs runs on those loads.");

const scratch = mkdtempSync(join(tmpdir(), "trajkit-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
  process.on(signal, () => process.exit(128 + constants.signals[signal]));

await measure({ command: ["true"] }, scratch).catch((error: Error) =>
  program.error(`The benchmark needs Linux, with unshare, ip and GNU time: ${error.message}`),
);

const limits = runs ? { runs, seconds: Infinity } : DEFAULT_LIMITS;
const sections = [describeSetting(process.argv.slice(2).filter((arg) => arg !== "--write"))];
console.log(sections[0]);
for (const { title, bytes, format, contenders, generate } of races) {
  console.error(`${title}, ${megabytes(bytes)}`);
  const folder = mkdtempSync(join(scratch, "load-"));
  const load = generate(folder, bytes);
  // Otherwise the kernel writes the load out during the first round.
  run("sync", ["--file-system", folder]);
  const results = await race({ contenders: [FLOOR, ...contenders], load, format, limits, scratch });
  rmSync(folder, { recursive: true });
  if (results.some(({ problem }) => problem === "failed")) process.exitCode = 1;
  sections.push(describeRace(title, load, results));
  console.log(`\n${sections.at(-1)}`);
}
if (write) writeToManual(sections.join("\n\n"));
