// Reads a session with the subagents that it starts, from whichever container holds them.
import { groupBy } from "../../base/collections.js";
import type { History } from "../../builder/history.js";
import type { SessionBuilder } from "../../builder/session.js";
import type { Thread } from "../../builder/thread.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Loc } from "../../model/values.js";
import { Conversation } from "../pi/conversation.js";
import { EntryReader } from "../pi/entries.js";
import { OpenClawDialect, type Spawn } from "./dialect.js";
import type { Runs } from "./runs.js";

/** One session id's entries. */
export interface Transcript {
  readonly loc: Loc;
  readonly label?: string;
  records(): Iterable<InputRecord>;
  /** Reads what lies beside the entries, before them. */
  prepare?(conversation: Conversation, runs: Runs): void;
}

/** Hands over the transcripts of a session key, once. */
type Claim = (key: string) => readonly Transcript[];

const BRING_ALL = {
  en: "bring the agent's database, or its sessions folder with sessions.json",
  zh: "请提供该智能体的数据库，或它的 sessions 文件夹连同 sessions.json",
};

export function linkAbsent(thread: Thread, { at, call }: Spawn): void {
  // The subagent of a copied spawn call belongs to the session that the call was copied from.
  const lost = at.inherited
    ? undefined
    : {
        en: `a subagent's transcript is not in the input; ${BRING_ALL.en}`,
        zh: `输入中缺少某个子智能体的记录；${BRING_ALL.zh}`,
      };
  thread.link(at, { kind: "background", call, lost });
}

/** Call it once the main thread is read. */
export function noteAbsentParent(session: SessionBuilder): void {
  if (session.main.origin === "subagent") session.lacksParent(BRING_ALL);
}

export function readFamily(session: SessionBuilder, root: Transcript, claim: Claim, history: History): void {
  const pending = [{ transcript: root, thread: session.main }];
  for (const { transcript, thread } of pending) {
    const dialect = new OpenClawDialect();
    const conversation = new Conversation(session, thread, dialect);
    transcript.prepare?.(conversation, dialect.runs);
    new EntryReader(conversation, history).readAll(transcript.records());
    for (const spawn of dialect.spawns) {
      const found = spawn.at.inherited ? [] : claim(spawn.key);
      if (found.length === 0) linkAbsent(thread, spawn);
      for (const transcript of found) {
        const child = session.subagent(transcript.loc);
        child.name = transcript.label;
        thread.link(spawn.at, { kind: "background", call: spawn.call, child });
        pending.push({ transcript, thread: child });
      }
    }
  }
  noteAbsentParent(session);
}

/** The transcripts that nothing has read yet. */
export class UnreadTranscripts<Item extends Transcript & { readonly key?: string }> {
  readonly #items: Set<Item>;
  readonly #byKey: ReadonlyMap<string | undefined, Item[]>;

  constructor(items: readonly Item[]) {
    this.#items = new Set(items);
    this.#byKey = groupBy(items, ({ key }) => key);
  }

  readonly claim: Claim = (key) => (this.#byKey.get(key) ?? []).filter((item) => this.#items.delete(item));

  /** Each that is still unclaimed when its turn comes. */
  *rest(): Generator<Item, void> {
    for (const item of this.#items) {
      this.#items.delete(item);
      yield item;
    }
  }
}
