// A v1 run: a root document with its continuations and its subagents, embedded or in files.

import { getOrCreate } from "../../base/collections.js";
import { asArray, asName, asObject, asString, isAbsent, isObject, type JsonObject } from "../../base/json.js";
import type { Wording } from "../../base/languages.js";
import { type Fate, leadingFates, MALFORMED, MAPPED, REPEATED, unknown } from "../../builder/fate.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { At, Link, Thread } from "../../builder/thread.js";
import type { Total } from "../../builder/usage/totals.js";
import type { InputFile } from "../../input/file.js";
import { itemsOf, recordIn, recordsOf } from "../../input/records.js";
import { type Loc, within } from "../../model/values.js";
import type { ReadContext } from "../contract.js";
import { declareOpenAiTools } from "../shared/openai.js";
import { isListOrAbsent } from "./content.js";
import { scoreOf } from "./extra.js";
import { V1_DOCUMENT, V1_STEP } from "./keys.js";
import { StepOrder } from "./step-order.js";
import { fileAt, isV1Document } from "./v1-files.js";
import { V1Steps } from "./v1-steps.js";
import { V1Totals } from "./v1-totals.js";

interface Segment {
  readonly document: JsonObject;
  readonly loc: Loc;
  readonly file: InputFile;
  readonly thread: Thread;
  /** The segment that led to this one. */
  readonly parent?: Segment;
}

function leadsBackTo(file: InputFile, segment: Segment): boolean {
  for (let above: Segment | undefined = segment; above; above = above.parent)
    if (above.file.key === file.key) return true;
  return false;
}

class V1Reader {
  readonly #session: SessionBuilder;
  readonly #queue: Segment[] = [];
  readonly #totals = new Map<Thread, V1Totals>();
  readonly #opened = new Set<string>();

  constructor(session: SessionBuilder) {
    this.#session = session;
  }

  read(root: Segment): void {
    this.#queue.push(root);
    for (const segment of this.#queue) this.#readSegment(segment);
  }

  #readSegment(segment: Segment): void {
    const { document, loc, thread } = segment;
    const agent = asObject(document.agent);
    const whole = Array.isArray(document.steps) && isListOrAbsent(document.subagent_trajectories);
    this.#session.account(loc, whole ? MAPPED : MALFORMED);
    this.#session.checkKeys(document, loc, V1_DOCUMENT);
    thread.name ??= asName(agent.name);
    thread.model ??= asName(agent.model_name);
    declareOpenAiTools(this.#session, within(loc, "agent", "tool_definitions"), agent.tool_definitions);
    const repeated = this.#readSteps(segment);
    if (!isAbsent(document.continued_trajectory_ref)) this.#continue(segment);
    getOrCreate(this.#totals, thread, () => new V1Totals(thread, thread === this.#session.main)).add(
      document,
      loc,
      repeated,
    );
  }

  /** Returns the metrics that were given twice. */
  #readSteps(segment: Segment): Total[] {
    const { document, loc, thread } = segment;
    const session = this.#session;
    const unlinked = new Set<Segment>();
    const embedded = new Map<string | undefined, Segment>();
    for (const item of itemsOf(document.subagent_trajectories, loc, "subagent_trajectories")) {
      if (!isObject(item.value)) session.account(item.loc, MALFORMED);
      else {
        const child = this.#enqueue(segment, { ...segment, document: item.value, loc: item.loc });
        unlinked.add(child);
        embedded.set(asName(item.value.trajectory_id), child);
      }
    }
    embedded.delete(undefined);
    const stepsInto = (owner: Thread): V1Steps =>
      new V1Steps(owner, asObject(document.agent), (reference, at, call) => {
        const child = embedded.get(asName(reference.trajectory_id));
        const target = child
          ? { child: unlinked.delete(child) ? child.thread : undefined }
          : this.#follow(reference, at, segment);
        owner.link(at, { call, ...target });
      });
    const own = stepsInto(thread);
    const sidechains = new Map<unknown, V1Steps>();
    const order = new StepOrder(thread);
    const addStep = (step: JsonObject, stepLoc: Loc): Fate => {
      if (!order.admits(step, stepLoc)) return REPEATED;
      // Harbor's Claude Code converter lists a subagent's steps among its parent's.
      const { is_sidechain, agent_id } = asObject(step.extra);
      if (is_sidechain !== true || thread.origin === "subagent") return own.add(step, stepLoc);
      return getOrCreate(sidechains, agent_id, () => {
        const child = session.subagent(stepLoc);
        thread.link({ loc: stepLoc }, { child });
        return stepsInto(child);
      }).add(step, stepLoc);
    };
    session.read(itemsOf(document.steps, loc, "steps"), addStep, V1_STEP);
    order.finish(1);
    for (const child of unlinked) thread.link({ loc: child.loc }, { child: child.thread });
    return [own, ...sidechains.values()].flatMap(({ repeated }) => repeated);
  }

  #enqueue(parent: Segment, found: Pick<Segment, "document" | "loc" | "file">, thread?: Thread): Segment {
    const segment = { ...found, parent, thread: thread ?? this.#session.subagent(found.loc) };
    this.#queue.push(segment);
    return segment;
  }

  /** The trajectory in a named file, or the reason that it cannot be read. Undefined if it was read already. */
  #open(path: unknown, from: Segment): Pick<Segment, "document" | "loc" | "file"> | Wording | undefined {
    const file = fileAt(from.file, path);
    if (!file) return { en: "is missing, or lies outside the input's folder", zh: "不存在，或位于输入的文件夹之外" };
    if (leadsBackTo(file, from))
      return { en: "leads back to a trajectory that refers to it", zh: "又指回了引用它的轨迹" };
    if (this.#opened.has(file.key)) return undefined;
    const { value, loc } = recordIn(file);
    if (!isV1Document(value)) return { en: "is not a complete ATIF document", zh: "不是完整的 ATIF 文档" };
    this.#opened.add(file.key);
    return { document: value, loc, file };
  }

  #follow({ trajectory_id: id, trajectory_path: path }: JsonObject, at: At, from: Segment): Link {
    // A copied step's subagent is counted with the original, and a session id alone does not imply a transcript.
    if (at.inherited || (isAbsent(path) && isAbsent(id))) return {};
    if (isAbsent(path))
      return {
        lost: {
          en: "the subagent's trajectory is not among the embedded ones",
          zh: "内嵌的轨迹中没有该子智能体的轨迹",
        },
      };
    const found = this.#open(path, from);
    if (found && "en" in found)
      return { lost: { en: `the subagent's file ${found.en}`, zh: `子智能体的文件${found.zh}` } };
    return { child: found && this.#enqueue(from, found).thread };
  }

  #continue(segment: Segment): void {
    const { document, thread } = segment;
    const loc = within(segment.loc, "continued_trajectory_ref");
    const found = this.#open(document.continued_trajectory_ref, segment) ?? {
      en: "is already part of another trajectory",
      zh: "已属于另一条轨迹",
    };
    if ("en" in found) {
      this.#session.lose("Trajectory", loc, {
        en: `the file that continues the trajectory ${found.en}`,
        zh: `接续这条轨迹的文件${found.zh}`,
      });
      return;
    }
    // The next file holds its whole context, so add a compaction, unless the last step already recorded one.
    if (thread.compactions.at(-1)?.atSeq !== thread.messages.length)
      thread.compaction({ loc }, { medium: "new-session" });
    this.#enqueue(segment, found, thread);
  }
}

export function* readV1(file: InputFile, context: ReadContext): Generator<SessionBuilder, void> {
  // Each record is a run, so those that cannot be read get a result of their own and spoil no other.
  let unreadable: SessionBuilder | undefined;
  for (const record of recordsOf(file)) {
    const { value: document, loc } = record;
    if (record.damage || !isV1Document(document)) {
      unreadable ??= context.session(loc);
      unreadable.read([record], (value) => (isAbsent(value.schema_version) ? unknown(value.type) : MALFORMED));
      continue;
    }
    if (unreadable) yield unreadable;
    unreadable = undefined;
    const session = context.session(loc);
    for (const fate of leadingFates(record)) session.account(loc, fate);
    const { extra } = asObject(document.agent);
    session.id = asName(document.session_id) ?? asName(document.trajectory_id);
    session.producerVersion = asString(document.schema_version);
    session.facts.cwd = asName(asObject(extra).cwd ?? asArray(asObject(extra).cwds)[0]);
    Object.assign(session.facts, scoreOf(document, loc));
    new V1Reader(session).read({ document, loc, file, thread: session.main });
    yield session;
  }
  if (unreadable) yield unreadable;
}
