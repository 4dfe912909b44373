import { UsageError } from "./errors.js";
import { suggestion } from "./words.js";

export const OR_PLUGIN = " If it comes from a plugin, add --plugin FILE.";

/** The word as one of the choices. Any other throws a UsageError that names the nearest. */
export function oneOf<Choice extends string>(
  kind: string,
  word: string,
  choices: readonly Choice[],
  hint = "",
): Choice {
  const found = choices.find((choice) => choice === word);
  if (found === undefined) throw new UsageError(`There is no ${kind} "${word}". ${suggestion(word, choices)}${hint}`);
  return found;
}

/** The item with this id, likewise. */
export function withId<Item extends { readonly id: string }>(
  kind: string,
  id: string,
  items: readonly Item[],
  hint = "",
): Item {
  const ids = items.map((item) => item.id);
  return items[ids.indexOf(oneOf(kind, id, ids, hint))] as Item;
}
