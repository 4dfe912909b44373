// Results that are marked as failed, though the tool did what it was asked. Lint, statistics and the gate share this.
import { asNumber, asObject, asString } from "../base/json.js";
import { commandOf } from "../model/run/calls.js";
import { contentOf } from "../model/run/outcome.js";
import type { Call, Result } from "../model/run/thread.js";
import { outputOf } from "./actions/output.js";
import { scriptOf } from "./shell/calls.js";
import { answeredNo, asQueryScript } from "./shell/queries.js";

const INTERRUPT = /^(c-c|\^c|ctrl[+-]c)$/i;
const STATED_EXIT = /\bexit(?:ed)?(?: with)?(?: exit)?[ _](?:code|status):? (\d+)|<returncode>(\d+)</i;
/** The lines that agents put around a command's output. */
const WRAPPING = new RegExp(
  `^(?:${[
    "(?:chunk id|wall time|original token count|command|directory|signal|background pids|process group pgid): .*",
    String.raw`(?:(?:output|stdout|stderr|error):?)? ?(?:\((?:empty|none|no output)\))?`,
    String.raw`<(?:returncode|cwd|shellId)\b.*|<\/?(?:output|untrusted_context)>`,
    String.raw`\[(?:current working directory|python interpreter|error\] tool reported).*`,
    "(?:command produced )?no output\\.?",
  ].join("|")})$`,
  "i",
);
/** A line that states the exit code is no longer than this. */
const LONGEST_STATUS = 80;
const SEARCH_TOOL = /search|grep|glob|find|^rg$/i;
const NO_MATCH = /^(?:\w*error: )?no (?:matching )?(?!such )\w+ (?:were |was )?(?:found|matched)\b/i;

/** The command that a call ran. Where no catalogue knows the tool, it is looked for under the usual names. */
export function commandRunBy({ part, tool }: Call): string | undefined {
  if (tool.commandArgument !== undefined) return commandOf(part, tool.commandArgument) ?? "";
  if (tool.fromCatalogue) return undefined;
  const { command, cmd, keystrokes } = asObject(part.arguments);
  // An editor's `command` is one word beside a path, such as `view`.
  const isSubcommand = "path" in asObject(part.arguments) && /^\w+$/.test(asString(command) ?? "");
  return isSubcommand ? undefined : (commandOf(part, "command") ?? asString(cmd ?? keystrokes));
}

export function exitCodeOf(result: Result): number | undefined {
  if (result.part.exitCode !== undefined) return result.part.exitCode;
  const content = asObject(contentOf(result));
  return asNumber(content.exit_code ?? content.exitCode ?? content.returncode);
}

/** The lines that a call printed, and the exit code that the agent wrote among them. */
function unwrapped(call: Call): { output: string[]; statedExit?: number } {
  const output: string[] = [];
  let statedExit: number | undefined;
  for (const printed of outputOf(call).split("\n")) {
    const line = printed.trim();
    const stated = line.length <= LONGEST_STATUS && STATED_EXIT.exec(line);
    if (stated) statedExit ??= Number(stated[1] ?? stated[2]);
    else if (!WRAPPING.test(line)) output.push(line);
  }
  return { output, statedExit };
}

/** A search that matched nothing, or a test or a comparison that came out false. */
function foundNothing(result: Result): boolean {
  const { call, part } = result;
  const recordedExit = exitCodeOf(result);
  if (!call || ![undefined, 1, 123].includes(recordedExit)) return false;
  const script = scriptOf(call) ?? commandRunBy(call);
  const asked = script === undefined ? undefined : asQueryScript(script);
  if (script === undefined ? !SEARCH_TOOL.test(call.tool.name) : !asked) return false;
  const { output, statedExit } = unwrapped(call);
  const exitCode = recordedExit ?? statedExit;
  // With no exit code, only a recorded output shows that nothing else went wrong.
  if (exitCode === undefined && (part.content === undefined || part.error !== undefined)) return false;
  if (asked) return answeredNo(asked, exitCode, output);
  return output.length === 0 ? exitCode === 1 : output.length === 1 && NO_MATCH.test(output[0] ?? "");
}

/** Such a search and a Ctrl-C end with a code that is not 0, and yet are no failures. */
export function isBenignExit(result: Result): boolean {
  const command = result.call && commandRunBy(result.call);
  return command === "\u0003" || INTERRUPT.test(command?.trim() ?? "") || foundNothing(result);
}

/** The call ran, and went wrong. */
export const isToolError = (result: Result): boolean => result.part.failure === "failed" && !isBenignExit(result);
