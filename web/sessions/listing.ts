import { useMemo } from "preact/hooks";
import { useAddress } from "../ui/address.js";
import type { Entry } from "./entries.js";
import { currentSelection, filtered, type Selection, sorted } from "./selection.js";

export interface Listing {
  readonly selection: Selection;
  /** The sessions that pass the filters, in order. */
  readonly shown: readonly Entry[];
}

/** `usualSort` holds where the address names none. Without either, the order is the batch's. */
export function useListing(entries: readonly Entry[], usualSort?: string): Listing {
  const chosen = useAddress(() => JSON.stringify(currentSelection()));
  const { sort = usualSort, ...filters } = currentSelection();
  const ordered = useMemo(() => sorted(entries, sort), [entries, sort]);
  return useMemo(() => ({ selection: { ...filters, sort }, shown: filtered(ordered, filters) }), [ordered, chosen]);
}
