import { useState } from "preact/hooks";
import { wordedCause } from "../../src/base/errors.js";
import type { Wording } from "../../src/base/languages.js";

/** Gives the error of the latest action, if that failed, and the function that takes each action. */
export function useAttempt(): [Wording | undefined, (action: Promise<unknown>) => void] {
  const [error, setError] = useState<Wording>();
  return [
    error,
    (action) => {
      setError(undefined);
      action.catch((fault) => setError(wordedCause(fault)));
    },
  ];
}
