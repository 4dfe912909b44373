import { Option } from "commander";
import { invalidArgument } from "../shared/language.js";

export function parseInteger(text: string): number {
  if (!/^-?\d+$/.test(text)) throw invalidArgument({ en: "Give a whole number.", zh: "请提供整数。" });
  return Number(text);
}

/** As in TraceLint, a number below 1 counts as 1. */
export function runsOption(byDefault: number): Option {
  return new Option("--runs <n>", "runs for each fault")
    .default(byDefault)
    .argParser((text) => Math.max(1, parseInteger(text)));
}
