// The last configuration used is given to each later job, once, when its quality is first shown.
import { useEffect, useState } from "preact/hooks";
import { causeOf } from "../../../src/base/errors.js";
import { tryJson } from "../../../src/base/json.js";
import type { ViewProps } from "../../shell/view.js";
import { type Draft, same } from "./draft.js";

const CONFIG = "trajkit.quality";

export function remember(config: Omit<Draft, "format">): void {
  localStorage.setItem(CONFIG, JSON.stringify(config));
}

/** `error` says why the remembered configuration was refused. */
export function useRemembered({ job, rerun }: ViewProps, used: Draft): { applying: boolean; error?: string } {
  const seen = `${CONFIG}.${job.id}`;
  const [error, setError] = useState<string>();
  const [config] = useState(() => {
    const last = sessionStorage.getItem(seen) ? undefined : tryJson(localStorage.getItem(CONFIG) ?? "");
    sessionStorage.setItem(seen, "seen");
    return same(last, { ...used, format: undefined }) ? undefined : last;
  });
  useEffect(() => {
    if (config !== undefined) rerun({ config }).catch((fault) => setError(causeOf(fault)));
  }, [config]);
  return { applying: config !== undefined && error === undefined, error };
}
