// A v2 file: each root trajectory is a run, with its subagents and the branches that it discarded.
import { groupBy } from "../../base/collections.js";
import { asArray, asCount, asName, asObject, asObjects, isAbsent, type JsonObject, lookUp } from "../../base/json.js";
import { type Fate, REPEATED } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Link, Thread } from "../../builder/thread.js";
import { fromIso } from "../../builder/time.js";
import type { InputFile } from "../../input/file.js";
import { firstLineOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { blocksOf, totalOf } from "./content.js";
import { V2_STEP } from "./keys.js";
import { StepOrder } from "./step-order.js";
import { type Rows, rowsOf, type StepRow, type TrajectoryRows } from "./v2-rows.js";
import { addV2Step, type StepSetting } from "./v2-steps.js";

const TURN_ENDS = {
  completed: "completed",
  failed: "error",
  cancelled: "interrupted",
  max_steps: "limit",
  context_limit: "limit",
} as const;
const LIFECYCLES = { fork: "forked", continuation: "resumed" } as const;
const ROLES = {
  subagent: "child",
  compaction: "child",
  rewind: "branch",
  retry: "branch",
  candidate: "branch",
} as const;

const parentIdOf = ({ header }: TrajectoryRows): string | undefined => asName(header?.parent_trajectory_id);
const roleOf = ({ header }: TrajectoryRows): "child" | "branch" | undefined => lookUp(ROLES, header?.parent_reason);
const idOf = ({ value }: StepRow): number => asCount(value.step_id) ?? 0;
const atOf = ({ value, loc }: StepRow): At => ({ loc, timestamp: fromIso(value.start_time) });

/** The subagents that an action started. */
function subagentsOf(canonical: unknown): JsonObject[] {
  const { subagent, multi } = asObject(canonical);
  return [...asObjects([subagent]), ...asArray(asObject(multi).actions).flatMap(subagentsOf)];
}

class V2Reader {
  readonly #rows: Rows;
  readonly #children: Map<string | undefined, TrajectoryRows[]>;
  readonly unread: Set<TrajectoryRows>;
  #queue: [TrajectoryRows, Thread][] = [];

  constructor(rows: Rows) {
    this.#rows = rows;
    this.unread = new Set(rows.groups.values());
    this.#children = groupBy(this.unread, parentIdOf);
  }

  read(root: TrajectoryRows, session: SessionBuilder): void {
    this.unread.delete(root);
    this.#queue = [[root, session.main]];
    for (const [group, thread] of this.#queue) {
      const { agent: described, status, final_metrics: totals } = asObject(group.header);
      const agent = asObject(described);
      const setting = { thread, model: asObject(agent.model), stepOf: new Map() };
      thread.name = asName(agent.name);
      thread.model = asName(setting.model.name);
      for (const tool of asObjects(agent.tools))
        session.declareTool(group.loc, tool.name, tool.input_schema, tool.description);
      if (!isAbsent(agent.system_instructions))
        thread.systemPrompt({ loc: group.loc }, blocksOf(agent.system_instructions));
      for (const row of this.#omittedSteps(group)) addV2Step(setting, { ...atOf(row), inherited: true }, row.value);
      this.#readGroup(session, group, setting, false);
      thread.turnEnd = lookUp(TURN_ENDS, status);
      const scope = thread === session.main ? "either" : "thread";
      if (scope === "either" || thread.links.length === 0)
        thread.statement = { loc: group.loc, totals: [totalOf(totals)], scope, mayInherit: true };
    }
  }

  /** The steps of its ancestors that a trajectory starts from and does not repeat. */
  #omittedSteps(group: TrajectoryRows): StepRow[] {
    const pieces: StepRow[][] = [];
    const seen = new Set<TrajectoryRows>();
    let before = Number.POSITIVE_INFINITY;
    for (let next = group; next.header?.parent_steps_excluded === true && !seen.has(next); ) {
      const parent = this.#rows.groups.get(parentIdOf(next) ?? "");
      if (!parent) break;
      seen.add(next);
      before = Math.min(before, next.steps[0] ? idOf(next.steps[0]) : (asCount(next.header.parent_step_id) ?? 0) + 1);
      pieces.push(parent.steps.filter((row) => idOf(row) < before));
      next = parent;
    }
    return pieces.reverse().flat();
  }

  #readGroup(session: SessionBuilder, group: TrajectoryRows, setting: StepSetting, abandoned: boolean): void {
    const { header, loc, steps } = group;
    for (const [place, fate] of group.others) session.account(place, fate);
    if (!header)
      session.lose("Trajectory", loc, { en: "these steps have no trajectory row", zh: "这些步骤没有对应的轨迹行" });
    if (steps.length < (asCount(header?.step_count) ?? 0))
      session.lose("Step", loc, {
        en: "the trajectory has fewer steps than it declares",
        zh: "轨迹的步骤数少于它声明的数量",
      });
    const children = this.#children.get(group.id) ?? [];
    const branches = groupBy(
      children.filter((child) => roleOf(child) === "branch"),
      (child) => asCount(child.header?.parent_step_id) ?? 0,
    );
    const merged = new Set(steps.map(({ value }) => value.original_trajectory_id));
    const readBranches = (list: readonly TrajectoryRows[] = []): void => {
      for (const branch of list) {
        if (!this.unread.delete(branch)) continue;
        if (!merged.has(branch.id)) this.#readGroup(session, branch, setting, true);
        else
          for (const [place, fate] of [...branch.others, ...branch.steps.map((row) => [row.loc, REPEATED] as const)])
            session.account(place, fate);
      }
    };
    const winners = new Set([...branches.values()].flat().map(({ id }) => id));
    const order = new StepOrder(setting.thread);
    readBranches(branches.get(0));
    for (const row of steps) {
      const origin = asName(row.value.original_trajectory_id);
      // The steps of a winning candidate are merged back, and are this trajectory's own work.
      const inherited = origin !== undefined && !winners.has(origin);
      const addStep = (step: JsonObject): Fate => {
        if (!order.admits(step, row.loc) || (abandoned && inherited)) return REPEATED;
        const at = { ...atOf(row), inherited, abandoned };
        const fate = addV2Step(setting, at, step);
        if (!inherited) this.#linkSubagents(session, setting.thread, at, step);
        return fate;
      };
      session.read([row], addStep, V2_STEP);
      readBranches(branches.get(idOf(row)));
    }
    order.finish(asCount(header?.first_step_id));
    for (const list of branches.values()) readBranches(list);
    for (const child of children) {
      if (roleOf(child) !== "child" || !this.unread.has(child)) continue;
      const call = asName(child.header?.parent_action_id);
      setting.thread.link({ loc: child.loc }, { call, ...this.#adopt(session, child.id) });
    }
  }

  #linkSubagents(session: SessionBuilder, thread: Thread, at: At, step: JsonObject): void {
    for (const action of asObjects(step.actions)) {
      for (const { trajectory_id, uri } of subagentsOf(action.canonical)) {
        const id = asName(trajectory_id ?? uri);
        if (id === undefined) continue;
        const kind = action.task_detached === true ? "background" : undefined;
        thread.link(at, { kind, call: asName(action.action_id), ...this.#adopt(session, id) });
      }
    }
  }

  #adopt(session: SessionBuilder, id: string): Link {
    const group = this.#rows.groups.get(id);
    if (!group)
      return { lost: { en: "the subagent's trajectory is not in this file", zh: "子智能体的轨迹不在这个文件中" } };
    if (!this.unread.delete(group)) return {};
    const child = session.subagent(group.loc);
    this.#queue.push([group, child]);
    return { child };
  }
}

function* sessionsIn(rows: Rows, file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  const reader = new V2Reader(rows);
  const isNested = (group: TrajectoryRows): boolean =>
    roleOf(group) !== undefined && rows.groups.has(parentIdOf(group) ?? "");
  const groups = [...rows.groups.values()];
  const roots = groups.filter((group) => !isNested(group));
  const rootsBySession = groupBy(roots, (group) => group.sessionId);
  const open = (loc: At["loc"]): SessionBuilder => {
    const session = context.session(loc);
    session.producerVersion = rows.version;
    for (const [place, fate] of rows.opening.splice(0)) session.account(place, fate);
    return session;
  };
  if (groups.length === 0) yield open(firstLineOf(file));
  // Whatever is unread after the roots has parents that form a loop.
  for (const group of [...roots, ...groups]) {
    if (!reader.unread.has(group)) continue;
    const session = open(group.loc);
    const header = asObject(group.header);
    const described = asObject(rows.sessions.get(group.sessionId));
    const lifecycle = lookUp(LIFECYCLES, header.parent_reason);
    session.id = (rootsBySession.get(group.sessionId)?.[0] === group ? group.sessionId : undefined) ?? group.id;
    session.facts.title = asName(header.title ?? described.title);
    session.facts.startedAt = fromIso(header.start_time ?? described.start_time);
    session.facts.cwd = asName(asObjects(header.environments)[0]?.cwd);
    session.facts.lifecycle = lifecycle;
    session.facts.forkedFrom = lifecycle === "forked" ? parentIdOf(group) : undefined;
    if (roleOf(group) === "child") session.main.origin = "subagent";
    if (isNested(group))
      session.lose("Trajectory", group.loc, {
        en: "the trajectory's parents lead to no root",
        zh: "沿这条轨迹的上级找不到根轨迹",
      });
    else if ((roleOf(group) || header.parent_steps_excluded === true) && !rows.groups.has(parentIdOf(group) ?? ""))
      session.lose("Trajectory", group.loc, {
        en: "the trajectory's parent is not in this file",
        zh: "这条轨迹的上级不在这个文件中",
      });
    reader.read(group, session);
    yield session;
  }
}

export function* readV2(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  for (const rows of rowsOf(file)) yield* sessionsIn(rows, file, context);
}
