// The scores of a file of rows. One row alone shows neither the scale of its reward nor, if it crashed, its domain.
import { asArray, asObject, type JsonObject } from "../../base/json.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Scored } from "../../model/scored.js";
import { asReward, domainIn, isOffScale, scoreOfRow, taskOfRow } from "./scores.js";

/** How many of a file's first rows are asked for the scale. They are all in memory at once. */
export const SCALE_ROWS = 64;

export const hasReward = (row: JsonObject): boolean => row.reward !== undefined && taskOfRow(row) !== undefined;

const domainOf = ({ traj }: JsonObject): string | undefined => domainIn(asObject(asArray(traj)[0]).content);

/** Gives the score of each row in turn. `opening` are the first of them. */
export function rowScorer(opening: readonly InputRecord[]): (record: InputRecord) => Scored {
  const rows = opening.map(({ value }) => asObject(value));
  const isOnScale = !rows.some(({ reward }) => isOffScale(asReward(reward)));
  let domain = rows.map(domainOf).find(Boolean);
  return ({ value, loc }) => {
    const row = asObject(value);
    const score = scoreOfRow(row, loc, isOnScale);
    if (score.task === undefined || !row.traj) return score;
    domain = domainOf(row) ?? domain;
    return { ...score, benchmark: score.benchmark ?? domain };
  };
}
