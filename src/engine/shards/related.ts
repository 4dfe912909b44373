import type { Task } from "../../inspect/plan.js";

/** Undefined for a file whose head does not name its session, and which may so hold any. */
const idsOf = (task: Task): (string | undefined)[] =>
  "unit" in task ? task.unit.map(({ kinship }) => kinship.id) : [];

/** The tasks of other shards that may hold a run of this shard's. */
export function relatedTasks(all: readonly Task[], own: readonly Task[]): Task[] {
  const ownTasks = new Set(own);
  const ownIds = new Set(own.flatMap(idsOf));
  const mayShare = (id: string | undefined): boolean => id === undefined || ownIds.has(undefined) || ownIds.has(id);
  return all.filter((task) => !ownTasks.has(task) && idsOf(task).some(mayShare));
}
