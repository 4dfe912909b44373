// What the rules on failures share: which results are faults, and which calls only try something out.
import type { Wording } from "../../base/languages.js";
import { type Outcome, outcomeOf } from "../../model/run/outcome.js";
import type { Call, Result, ThreadView } from "../../model/run/thread.js";
import { commandRunBy, isBenignExit } from "../benign-exits.js";

/** `outcomeOf`, with benign exits taken as successes. */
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
