// Reads the sessions of a rollout file, each with the rollouts of its subagents.
import type { JsonObject } from "../../base/json.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { InputFile } from "../../input/file.js";
import { firstLineOf, recordsOf } from "../../input/records.js";
import type { ReadContext } from "../contract.js";
import { splitSessions } from "../shared/joined-sessions.js";
import { rolloutsOf } from "./bases.js";
import { Rollout } from "./rollout.js";

const NO_CHILD = {
  en: "a subagent's rollout is not in the input; bring the whole sessions folder",
  zh: "输入中缺少某个子智能体的 rollout；请提供整个 sessions 文件夹",
};

/** Without `mainFile`, no other file is known to belong to the session. */
function readSubagents(
  session: SessionBuilder,
  main: Rollout,
  mainFile: InputFile | undefined,
  context: ReadContext,
): void {
  const parents = new Map([[main, mainFile]]);
  const rollouts = rolloutsOf(context);
  if (mainFile && context.kinship.id) rollouts.set(context.kinship.id, mainFile);
  for (const [{ thread, events }, parentFile] of parents) {
    for (const { file, kinship } of parentFile ? context.children(parentFile) : []) {
      const child = session.subagent(firstLineOf(file));
      const spawn = events.spawns.get(kinship.id ?? "");
      events.spawns.delete(kinship.id ?? "");
      thread.link(spawn?.at ?? { loc: child.loc }, { kind: spawn && "background", call: spawn?.call, child });
      const rollout = new Rollout(session, child, parentFile, rollouts);
      rollout.read(recordsOf(file));
      if (kinship.id) rollouts.set(kinship.id, file);
      parents.set(rollout, file);
    }
    for (const { at, call } of events.spawns.values())
      thread.link(at, { kind: "background", call, lost: at.inherited ? undefined : NO_CHILD });
  }
}

export function* readRollout(file: InputFile, context: ReadContext): Iterable<SessionBuilder> {
  const { origin, kinship } = context;
  const rollouts = rolloutsOf(context);
  if (origin && kinship.origin) rollouts.set(kinship.origin, origin);
  let rollout: Rollout | undefined;
  const openingOf = (record: JsonObject): unknown => (rollout?.isOpenedBy(record) ? record : undefined);
  for (const { loc, records } of splitSessions(recordsOf(file), openingOf)) {
    // The file's relatives are those of its first header.
    const isFirst = rollout === undefined;
    const session = context.session(isFirst ? firstLineOf(file) : loc);
    rollout = new Rollout(session, session.main, isFirst ? origin : undefined, rollouts);
    rollout.read(records);
    readSubagents(session, rollout, isFirst ? file : undefined, context);
    yield session;
  }
}
