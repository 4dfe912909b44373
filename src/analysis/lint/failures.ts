// What the rules on failures share: which results are faults, and which calls only try something out.

import { asNumber, asObject, asString } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { commandOf } from "../../model/run/calls.js";
import { contentOf, type Outcome, outcomeOf } from "../../model/run/outcome.js";
import type { Call, Result, ThreadView } from "../../model/run/thread.js";

const INTERRUPT = /^(c-c|\^c|ctrl[+-]c)$/i;
const QUOTED = /'[^']*'|"[^"]*"/g;
const SEARCH = /^(?:\S*\/)?(?:[efz]?grep|rg|ag|ack|git grep|findstr)\s/;
/** Nothing, or only what an agent wraps around nothing. */
const NO_OUTPUT = /^(?:|output:|\(no output\)|(?:command )?exit(?:ed with)? code:? \d+)$/i;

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

function foundNothing(command: string, result: Result): boolean {
  const lastStage =
    command
      .replace(QUOTED, "''")
      .trim()
      .split(/[|;\n]|&&/)
      .at(-1)
      ?.trim() ?? "";
  const code = lastStage.startsWith("xargs ") ? 123 : 1;
  if (!SEARCH.test(lastStage.replace(/^xargs (?:-\S+ )*/, "")) || exitCodeOf(result) !== code) return false;
  const content = contentOf(result);
  const { output, stdout, stderr } = asObject(content);
  const text = asString(content) ?? [output, stdout, stderr].join("");
  // Without `&&` the code is the search's own, whatever was printed before it.
  return !command.includes("&&") || NO_OUTPUT.test(text.trim().split("\n").at(-1)?.trim() ?? "");
}

/** A search that matched nothing and a Ctrl-C end with a code that is not 0, and yet are no failures. */
export function isBenignExit(result: Result): boolean {
  const command = result.call && commandRunBy(result.call);
  if (command === undefined) return false;
  return command === "\u0003" || INTERRUPT.test(command.trim()) || foundNothing(command, result);
}

/** `outcomeOf`, with such exits taken as successes. */
export function judgedOutcomeOf(result: Result): Outcome {
  const outcome = outcomeOf(result);
  const isMarked = outcome.kind === "failed" && outcome.signal === "structured";
  return isMarked && isBenignExit(result) ? { kind: "succeeded" } : outcome;
}

export const hasFailed = (result: Result): boolean => judgedOutcomeOf(result).kind === "failed";

/** A command, or an agent's built-in tool. After one fails, the agent normally recovers by trying another. */
export function isExploratory(call: Call, { capabilities: { tools } }: ThreadView): boolean {
  const { spec, fromCatalogue, name } = call.tool;
  const isNamed = fromCatalogue || tools?.freeText?.includes(name) === true;
  const isBuiltIn = tools !== undefined && !spec && (isNamed || !tools.othersAreCustom);
  return isBuiltIn || commandRunBy(call) !== undefined;
}

/** It returned, and nothing says that it failed or was stopped. */
export function didNotFail({ result }: Call): boolean {
  return result !== undefined && ["succeeded", "unknown"].includes(judgedOutcomeOf(result).kind);
}

/** The tool that gave a result, in quotes. A result whose call is not in the log may still name it. */
export function toolInWords({ call, part }: Result): Wording {
  const name = call?.tool.name || part.toolName;
  return name ? { en: `'${name}'`, zh: `“${name}”` } : { en: "'?'", zh: "某个工具" };
}
