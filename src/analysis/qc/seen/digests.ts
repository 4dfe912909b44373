// How a seen file spells what it keeps of a run.
import { posix } from "node:path";
import { keysOf } from "../batch/copies.js";
import { digestOf } from "../batch/digest.js";
import type { Member } from "../batch/member.js";

export const spelt = (key: number | string): string => (typeof key === "number" ? key.toString(36) : key);

export const stepsOf = (member: Member): string => keysOf(member).map(spelt).join(" ");

export const hashesIn = (words: string): Set<number> =>
  new Set(words.split(" ").flatMap((word) => (word === "" ? [] : Number.parseInt(word, 36))));

/** Without its folders, which change when a delivery is moved, packed or unpacked. */
export const fileNameOf = ({ place }: Member): string => posix.basename(place.input).normalize("NFC");

export const nameOf = (member: Member): string => digestOf([fileNameOf(member), member.place.session]);

/** Equal for a run that has not changed since it was accepted. */
export const entryOf = (name: string | undefined, steps: string): string =>
  `${name} ${steps.slice(steps.lastIndexOf(" ") + 1)}`;
