import type { Command } from "commander";
import { withHome } from "../input/wildcards.js";

/** Expands `~` in every flag that takes a path. Otherwise `--out ~/a` in PowerShell would make a folder named `~`. */
export function expandHomeInFlags(command: Command): void {
  for (const option of command.options) {
    const name = option.attributeName();
    const value: unknown = command.getOptionValue(name);
    if (!/<(file|folder|path|out)>/.test(option.flags) || value === undefined) continue;
    command.setOptionValue(name, Array.isArray(value) ? value.map(withHome) : withHome(String(value)));
  }
}
