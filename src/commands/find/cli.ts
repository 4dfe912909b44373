import type { Command } from "commander";
import { toJson } from "../../base/json.js";
import { counted, grouped } from "../../base/words.js";
import { badge, columns, escapeControls } from "../../reports/terminal.js";
import { explain } from "../shared/command.js";
import { paint, print, progressBar, tell } from "../shared/console.js";
import { EXIT } from "../shared/exit.js";
import { type PluginFlags, takesPlugins } from "../shared/input-flags.js";
import { invalidArgument, say, userLanguage } from "../shared/language.js";
import { tuneV8 } from "../shared/tune-v8.js";
import { findSessions } from "./index.js";
import type { FoundSession } from "./job.js";

interface Flags extends PluginFlags {
  readonly source?: string;
  readonly since?: Date;
  readonly json?: boolean;
}

function parseSince(text: string): Date {
  const [, day, time = "T00:00"] = /^(\d{4}-\d\d-\d\d)(T.+)?$/.exec(text) ?? [];
  const date = new Date(`${day}${time}`);
  // `Date` takes 31 February for a day in March.
  if (Number.isNaN(date.getTime()) || !new Date(`${day}T00:00Z`).toISOString().startsWith(`${day}`)) {
    throw invalidArgument({
      en: "Give a date such as 2026-03-01, or a time such as 2026-03-01T08:00Z.",
      zh: "请提供日期（如 2026-03-01）或时间（如 2026-03-01T08:00Z）。",
    });
  }
  return date;
}

function row({ lastActiveAt, source, verdict, turns, session, input, copies }: FoundSession): string[] {
  const when = lastActiveAt?.replace(/T(\d\d:\d\d)[^Z]*/, " $1") ?? "";
  return [
    escapeControls(when),
    source,
    badge(paint, verdict, userLanguage()),
    say({ en: counted(turns, "turn"), zh: `${grouped(turns)} 轮` }),
    escapeControls(session ?? ""),
    paint(
      "dim",
      escapeControls(
        copies
          ? say({
              en: `${input} (and ${counted(copies.length, "copy", "copies")})`,
              zh: `${input}（另有 ${copies.length} 个副本）`,
            })
          : input,
      ),
    ),
  ];
}

async function run({ source, since, plugin: plugins, json }: Flags): Promise<void> {
  const sessions = await findSessions({ source, since, plugins, onProgress: progressBar(), onWorkload: tuneV8 });
  if (sessions.length > 0) await print(json ? sessions.map((session) => toJson(session)) : columns(sessions.map(row)));
  else {
    tell({
      en: "No sessions were found in the agents' own folders. If yours lie elsewhere, give that folder to `trajkit inspect`.",
      zh: "在各智能体自己的文件夹中没有找到会话。如果你的会话在别处，请把那个文件夹交给 `trajkit inspect`。",
    });
    process.exitCode = EXIT.refused;
  }
}

export function define(command: Command): void {
  takesPlugins(command)
    .option("--source <id>", "look only for this agent")
    .option("--since <date>", "leave out sessions that were last active before this local date or time", parseSince)
    .option("--json", "print one JSON line for each session")
    .action(run);
  explain(command, ["", "--source codex --since 2026-03-01 --json"], "0; 2 nothing found; 3 bad usage");
}
