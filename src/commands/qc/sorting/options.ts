export const SIDES = ["accepted", "returned"] as const;
export type Side = (typeof SIDES)[number];

export const isSide = (name: string): name is Side => SIDES.some((side) => side === name);

export interface SortOptions {
  /** The folder that gets the files of the runs that passed. */
  readonly accepted?: string;
  /** The folder that gets the files of the runs that failed, and their reasons. */
  readonly returned?: string;
}

export interface SortedFolder {
  readonly side: Side;
  readonly folder: string;
  readonly runs: number;
  /** How many of them are only in the list, since their input could not be split or read. */
  readonly onlyListed: number;
  /** The path of the list, if there is one. */
  readonly list?: string;
}
