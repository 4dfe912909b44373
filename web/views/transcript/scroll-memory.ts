// The row that is being read is kept with the history's entry, so that Back and a reload return to it.
import { useEffect } from "preact/hooks";
import { asObject } from "../../../src/base/json.js";

/** Browsers limit how often the history may be changed. */
const PAUSE_MS = 300;

/** The index of the row at which this address was left. */
export function rememberedRow(): number | undefined {
  const { hash, row } = asObject(asObject(history.state).transcript);
  return hash === location.hash && typeof row === "number" ? row : undefined;
}

export function useRememberedRow(row: number): void {
  const { hash } = location;
  useEffect(() => {
    const remember = (): void => history.replaceState({ ...asObject(history.state), transcript: { hash, row } }, "");
    const timer = setTimeout(remember, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [row, hash]);
}
