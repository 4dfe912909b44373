import { InvalidArgumentError, Option } from "commander";

export function parseInteger(text: string): number {
  if (!/^-?\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

/** As in TraceLint, a number below 1 counts as 1. */
export function runsOption(byDefault: number): Option {
  return new Option("--runs <n>", "runs for each fault")
    .default(byDefault)
    .argParser((text) => Math.max(1, parseInteger(text)));
}
