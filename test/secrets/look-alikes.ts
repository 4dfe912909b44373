// Snippets with no secret, which a careless detector would flag. A variable, a call, a placeholder, a well-known default
// or an obvious dummy is no secret. They are model-labelled, and were written without sight of the detector.
import { commands } from "./look-alikes/commands.js";
import { dummies } from "./look-alikes/dummies.js";
import { hashes } from "./look-alikes/hashes.js";
import { placeholders } from "./look-alikes/placeholders.js";
import { prose } from "./look-alikes/prose.js";
import { publicValues } from "./look-alikes/public.js";
import { settings } from "./look-alikes/settings.js";
import { variables } from "./look-alikes/variables.js";
import { valuesOf } from "./values.js";

export type LookAlike = { group: string; name: string; text: string };

const GROUPS = {
  "Variables and calls": variables,
  "Placeholders and references": placeholders,
  "Dummies in tests and docs": dummies,
  "Hashes and ids": hashes,
  "Public keys and identifiers": publicValues,
  "Settings about secrets": settings,
  "Prose and messages": prose,
  "Commands and addresses": commands,
};

export function lookAlikesOf(draw: number): LookAlike[] {
  return Object.entries(GROUPS).flatMap(([group, rowsOf]) =>
    rowsOf(valuesOf(draw, group)).map(([name, text]) => ({ group, name, text })),
  );
}
