// Hermes keeps totals only: for each session, and in later releases for each of its models and tasks.
import { asName, asObject, type JsonObject, lookUp } from "../../base/json.js";
import { MAPPED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import { fromEpochSeconds } from "../../builder/time.js";
import { CACHE_BESIDE } from "../../builder/usage/conventions.js";
import { byModel, inputIn, type Total } from "../../builder/usage/totals.js";
import type { InputRecord } from "../../input/json-lines.js";
import { totalUsage, unlessZero, usageBeyond } from "../../model/usage.js";
import { asCost, billed, readUsage } from "../shared/usage.js";

const PURPOSES = { compression: "compaction", title_generation: "title" } as const;

/** What was never counted is 0. */
function totalIn(row: JsonObject): Total {
  const usage = unlessZero(readUsage({ ...row, reasoning_tokens: row.reasoning_tokens || undefined }, CACHE_BESIDE));
  return { usage, cost: asCost(row.actual_cost_usd) ?? asCost(row.estimated_cost_usd) };
}

/** A row with a task is a side call, and in no other total. The others split the session's totals by model. */
export function readTotals(session: SessionBuilder, thread: Thread, record: InputRecord, rows: InputRecord[]): void {
  const models: Total[] = [];
  const tasks: Total[] = [];
  session.read(rows, (row, loc) => {
    const total = { ...totalIn(row), model: asName(row.model) };
    (asName(row.task) ? tasks : models).push(total);
    if (asName(row.task)) {
      const at = { loc, timestamp: fromEpochSeconds(row.last_seen) };
      thread.sideCall(at, lookUp(PURPOSES, row.task) ?? "other", billed(total.usage, total.cost), total.model);
    }
    return MAPPED;
  });
  const row = asObject(record.value);
  const whole = totalIn(row);
  // A session that is older than the table has more than its rows.
  if (whole.usage && inputIn(models) < inputIn([whole])) {
    const cost = models.length === 0 ? whole.cost : undefined;
    models.push({ model: asName(row.model), usage: usageBeyond(whole.usage, totalUsage(models)), cost });
  }
  const costs = models.some(({ cost }) => cost) || tasks.length > 0 ? [] : [{ cost: whole.cost }];
  thread.statement = { loc: record.loc, totals: [...byModel([...models, ...tasks]), ...costs] };
}
