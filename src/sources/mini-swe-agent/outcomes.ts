// How a command ended. Version 1 says so only in the fixed text around its output.
import { asNumber, type JsonObject } from "../../base/json.js";
import type { Outcome } from "../../builder/results.js";

/** The earliest releases put the command's `<args>` first. */
const RETURN_CODE = /^(?:<args>.*?<\/args>\s*)?<returncode>\s*(-?\d{1,10})\s*<\/returncode>/s;

const timedOut = (shown: string): boolean =>
  shown.startsWith("The last command <command>") && shown.includes("</command> timed out and has been killed");

export function outcomeOf(extra: JsonObject, shown: string): Outcome {
  const written = RETURN_CODE.exec(shown)?.[1];
  return {
    exitCode: asNumber(extra.returncode) ?? (written === undefined ? undefined : Number(written)),
    isError: timedOut(shown) || undefined,
    failure: extra.exception_info === "action was not executed" ? "cancelled" : undefined,
  };
}
