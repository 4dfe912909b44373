import type { Command } from "commander";
import { setUpLint } from "../analysis/lint/setup.js";
import { collect, explain } from "../commands/shared/command.js";
import { noteWarning, print, tell } from "../commands/shared/console.js";
import { takesZipEncoding } from "../commands/shared/input-flags.js";
import { invalidArgument } from "../commands/shared/language.js";
import { projectConfig } from "../commands/shared/lint-flags.js";
import { openBrowser } from "./open-browser.js";
import { FIRST_PORT, startServer } from "./start.js";

interface Flags {
  readonly port?: number;
  readonly root?: string[];
  readonly open: boolean;
  readonly showContent?: boolean;
  readonly zipEncoding?: string;
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw invalidArgument({ en: "Give a whole number from 0 to 65535.", zh: "请提供 0 到 65535 之间的整数。" });
}

async function run({ port, root: roots = [], open, showContent = false, zipEncoding }: Flags): Promise<void> {
  const { settings: lint } = await setUpLint({ config: projectConfig(), warn: noteWarning }, undefined);
  const address = await startServer({ port, roots, showContent, lint, zipEncoding });
  await print([address]);
  tell({ en: "Press Ctrl+C to stop.", zh: "按 Ctrl+C 停止。" });
  if (open)
    openBrowser(address, () =>
      tell({
        en: "No browser could be opened. Open the address yourself.",
        zh: "无法打开浏览器，请自行打开上面的地址。",
      }),
    );
}

export function define(command: Command): void {
  takesZipEncoding(command)
    .option("--port <number>", `the port, or 0 for any (default: the first free one from ${FIRST_PORT})`, parsePort)
    .option("--root <folder>", "let the page read paths under this folder; may be repeated", collect)
    .option("--no-open", "do not open the browser")
    .option("--show-content", "show the text of files that are read by path, as that of uploads is shown")
    .action(run);
  explain(command, ["", "--root runs/ --show-content", "--port 0 --no-open"]);
}
