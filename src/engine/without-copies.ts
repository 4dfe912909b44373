import { yieldPeriodically } from "../base/pause.js";
import type { Scratch } from "../input/scratch.js";
import type { Identity } from "../inspect/copies/identity.js";
import { type Completer, Copies } from "./copies.js";
import { Spool } from "./spool.js";
import type { Outcome } from "./wire.js";

/** A run that another shard has. It gives no output here, and may be the one that is kept. */
export interface Elsewhere {
  readonly elsewhere: Identity;
}

type Compared = Outcome & { readonly copies?: readonly string[] };

function afterComparing(outcome: Outcome, run: number, copies: Copies, isDelivery: boolean): Compared {
  const copyOf = isDelivery ? copies.originalOf(run) : undefined;
  if (copyOf && "output" in outcome) return { output: { ...(outcome.output as object), copyOf } };
  const skip = copies.skipOf(run);
  return skip ? { skip } : { ...outcome, copies: copies.inputsLike(run) };
}

/**
 * The outcomes in their order, with a skip in place of each copy, or in a delivery with its `copyOf`. The fullest copy
 * of a run may come last, so from the first run that could have one, all wait for the end of the batch.
 */
export async function* withoutCopies(
  outcomes: AsyncIterable<Outcome | Elsewhere>,
  scratch: Scratch,
  isDelivery: boolean,
  complete?: Completer,
): AsyncGenerator<Compared, void> {
  const copies = new Copies(scratch);
  const held = new Spool<readonly [Outcome, run?: number]>(scratch);
  try {
    for await (const outcome of outcomes) {
      if ("elsewhere" in outcome) copies.add(outcome.elsewhere);
      else if ("output" in outcome && outcome.identity)
        held.push([{ output: outcome.output, claim: outcome.claim }, copies.add(outcome.identity)]);
      else if (held.length > 0) held.push([outcome]);
      else yield outcome;
    }
    await copies.find(complete);
    for (let index = 0; index < held.length; index++) {
      const [outcome, run] = held.at(index);
      yield run === undefined ? outcome : afterComparing(outcome, run, copies, isDelivery);
      await yieldPeriodically();
    }
  } finally {
    copies.close();
    held.close();
  }
}
