// The deliveries of a seen file. It tells a delivery that is judged again from one that repeats another's runs.
import { basename } from "node:path";
import { getOrCreate } from "../../../base/collections.js";
import type { WholeBatch } from "../batch/check.js";
import { digestOf } from "../batch/digest.js";
import type { Instructions } from "../batch/instructions.js";
import type { Member } from "../batch/member.js";
import { entryOf, fileNameOf, nameOf, spelt, stepsOf } from "./digests.js";
import { Earlier } from "./earlier.js";
import type { Delivery, SeenRun } from "./format.js";
import { sketchOf, withoutFixed } from "./sketch.js";

/** The share of its accepted runs that a delivery still has, elsewhere and in its old place. */
const STILL_THERE = { moved: 0.9, inPlace: 0.51 };

const ARCHIVE_SUFFIX = /\.(zip|t[gx]z|tar(\.\w+)?)$/;

type Outline = Omit<Delivery, "fixed" | "runs">;

const entryFor = (member: Member): string => entryOf(nameOf(member), stepsOf(member));
const workIn = (member: Member): string => entryOf(undefined, stepsOf(member));

/**
 * How many of its accepted runs a batch has under their old names, if it is that delivery again. Mending replaces or
 * removes the returned runs, and adds none.
 */
function runsKept(delivery: Delivery, batch: Outline, entries: ReadonlySet<string>): number {
  // Last week's runs under this week's name are the very thing to catch.
  if (delivery.name !== batch.name) return 0;
  const isThere = ({ name, steps }: SeenRun): boolean => entries.has(entryOf(name, steps));
  const kept = delivery.runs.filter(isThere).length;
  const expected = delivery.runs.filter(({ name, returned }) => name !== undefined && !returned);
  const isInPlace = delivery.place === batch.place;
  const looksSame = isInPlace || delivery.files === batch.files;
  const hasGrown = batch.sessions > delivery.sessions && !(delivery.hadUnread && looksSame);
  const isWhole =
    expected.filter(isThere).length >= expected.length * (isInPlace ? STILL_THERE.inPlace : STILL_THERE.moved);
  return isWhole && !hasGrown && (looksSame || kept > batch.sessions / 2) ? kept : 0;
}

function recordsOf(
  members: readonly Member[],
  accepted: ReadonlySet<Member>,
  instructions: Instructions,
): Pick<Delivery, "fixed" | "runs"> {
  const numbers = new Set(members.flatMap(({ instruction }) => instruction ?? []));
  const fixed = new Set<number>();
  for (const number of numbers) for (const hash of instructions.fixedIn(number)) fixed.add(hash);
  const known = new Map<number, SeenRun["instruction"]>();
  const instructionOf = (number: number): SeenRun["instruction"] => {
    const { pairs, keys } = sketchOf(withoutFixed(instructions.sentencesOf(number), fixed));
    return { digest: instructions.digests[number] ?? "", pairs, keys: keys.toString("base64") };
  };
  const runs = members.map((member): SeenRun => {
    const number = member.instruction;
    const instruction = number === undefined ? undefined : getOrCreate(known, number, () => instructionOf(number));
    return { name: nameOf(member), returned: !accepted.has(member) || undefined, steps: stepsOf(member), instruction };
  });
  // In the order of the text, the sentences would be easier to guess.
  return { fixed: Array.from(Uint32Array.from(fixed).sort(), spelt).join(" "), runs };
}

/** For one batch: ask what came `before` it, and then `record` it. */
export class Deliveries {
  readonly all: Delivery[];
  readonly #name: string;
  readonly #place: string;
  /** The place in `all` of the delivery that the batch is again, or else the end. */
  #own: number;

  /** `place` is the path of the batch's folder, archive or file. */
  constructor(deliveries: readonly Delivery[], place: string) {
    this.all = [...deliveries];
    this.#name = digestOf(basename(place).toLowerCase().replace(ARCHIVE_SUFFIX, ""));
    this.#place = digestOf(place);
    this.#own = deliveries.length;
  }

  before(members: readonly Member[], instructions: Instructions): Earlier {
    const [outline, entries] = [this.#outlineOf(members), new Set(members.map(entryFor))];
    let most = 0;
    for (const [index, delivery] of this.all.entries()) {
      const kept = runsKept(delivery, outline, entries);
      if (kept > most) [most, this.#own] = [kept, index];
    }
    const number = this.#own + 1;
    const accepted = new Set(this.all[this.#own]?.runs.map(({ name, steps }) => entryOf(name, steps)));
    const others = new Map(this.all.map((delivery, index) => [index + 1, delivery]));
    others.delete(number);
    return new Earlier(
      others,
      members,
      instructions,
      (other, member) => other < number || !accepted.has(entryFor(member)),
    );
  }

  /** What was accepted once stays in the file, also if it is gone from its delivery or fails under other settings. */
  record({ members, instructions }: WholeBatch, accepted: ReadonlySet<Member>): void {
    const old = this.all[this.#own];
    const outline = this.#outlineOf(members);
    const before = new Set(old?.runs.map(({ steps }) => entryOf(undefined, steps)));
    const now = new Set(Array.from(accepted, workIn));
    const isReturned = (member: Member): boolean => before.has(workIn(member)) && !now.has(workIn(member));
    const present = members.filter((member) => accepted.has(member) || isReturned(member));
    const { fixed, runs } = recordsOf(present, accepted, instructions);
    const recorded = new Set(present.map(workIn));
    const gone = (old?.runs ?? []).filter(({ steps }) => !recorded.has(entryOf(undefined, steps)));
    const kept = [...runs, ...gone.map(({ steps, instruction }) => ({ steps, instruction }))];
    const sessions = Math.max(outline.sessions, old?.sessions ?? 0);
    if (kept.length > 0) this.all[this.#own] = { ...outline, sessions, fixed, runs: kept };
  }

  #outlineOf(members: readonly Member[]): Outline {
    return {
      name: this.#name,
      place: this.#place,
      files: digestOf([...new Set(members.map(fileNameOf))].sort()),
      sessions: members.length,
      hadUnread: members.some(({ unreadable }) => unreadable !== undefined),
    };
  }
}
