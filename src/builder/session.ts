import { asName, asString, isObject, type JsonObject, NestingError } from "../base/json.js";
import { type Wording, worded } from "../base/languages.js";
import type { InputRecord } from "../input/json-lines.js";
import type { Capabilities, Grades, Loss, Model } from "../model/document.js";
import type { Agent, ClassName, Part, Session, Tool } from "../model/metamodel.js";
import { setScore } from "../model/scored.js";
import type { Loc } from "../model/values.js";
import { readClosingWord } from "./closing-word.js";
import { damaged, type Fate, leadingFates, PLAIN_TEXT, unknown } from "./fate.js";
import type { KnownKeys } from "./known-keys.js";
import { LedgerBuilder } from "./ledger.js";
import { readThinkTags } from "./think-tags.js";
import { Thread, type ThreadHost } from "./thread.js";
import { toTrajectory } from "./trajectory.js";
import { usualModelOf } from "./usage/calls.js";
import { settleUsage } from "./usage/index.js";

/** What the builder needs to know of the face and the file that are being read. */
export interface FaceTraits {
  readonly format: string;
  readonly capabilities: Capabilities;
  readonly grades: Grades;
  /** The file was named, and is all of the input. A subagent in it is then the run that the user wants. */
  readonly isAskedFor?: boolean;
}

type Built = Pick<Model, "sessions" | "agents" | "tools" | "trajectories" | "reports" | "ledger" | "losses">;

/** Gathers one session: its threads, its tools, and the fate of each of its records. */
export class SessionBuilder implements ThreadHost {
  /** The source's name for this run. Without one the model has a Session only to hold a task or an outcome. */
  id?: string;
  /** What the source says of the session. A reader fills these in as it meets them. */
  readonly facts: Omit<Session, "id" | "trajectories" | "loc" | "grade"> = {};
  producerVersion?: string;
  readonly main: Thread;
  /** The face's by default. A reader narrows them if this session shows that its producer recorded less. */
  capabilities: Capabilities;

  readonly #face: FaceTraits;
  readonly #threads: Thread[];
  readonly #tools = new Map<string, Tool>();
  readonly #ledger = new LedgerBuilder();
  readonly #losses: Loss[] = [];
  #borrowedId: string | undefined;
  #reading = false;
  #unknownPart: Fate | undefined;

  constructor(
    face: FaceTraits,
    readonly loc: Loc,
  ) {
    this.#face = face;
    this.capabilities = face.capabilities;
    this.main = new Thread(this, "main", "main", loc);
    this.#threads = [this.main];
  }

  /**
   * Hands each whole object to `handle`, and enters every record in the ledger exactly once.
   * A record that holds conversation outside of its `keys` counts as unknown.
   */
  read(records: Iterable<InputRecord>, handle: (value: JsonObject, loc: Loc) => Fate, keys?: KnownKeys): void {
    for (const record of records) {
      const { value, loc, damage } = record;
      if (record.leadingLines) for (const fate of leadingFates(record)) this.account(loc, fate);
      // Standard error can come anywhere in a captured stream. In a file that the agent wrote, it has no place.
      if (record.plain === "log" && this.#face.format.endsWith("/stream")) this.account(loc, PLAIN_TEXT);
      else if (damage) this.account(loc, damaged(damage));
      else if (isObject(value)) this.account(loc, this.#fateOf(value, loc, handle, keys));
      else this.account(loc, unknown("not-an-object"));
    }
  }

  /** Enters one record that did not go through `read`. */
  account(loc: Loc, fate: Fate): void {
    this.#ledger.add(loc, fate);
  }

  /** A new thread for a subagent. Tie it to its parent with that thread's `link`. */
  subagent(loc: Loc): Thread {
    const thread = new Thread(this, `sub${this.#threads.length}`, "subagent", loc);
    this.#threads.push(thread);
    return thread;
  }

  /** A tool that the model was offered. A later declaration replaces what it states again. */
  declareTool(loc: Loc, name: unknown, inputSchema?: unknown, description?: unknown): void {
    const toolName = asName(name);
    if (toolName === undefined) return;
    const earlier = this.#tools.get(toolName);
    this.#tools.set(toolName, {
      name: toolName,
      declared: true,
      description: asString(description) ?? earlier?.description,
      inputSchema: isObject(inputSchema) ? inputSchema : earlier?.inputSchema,
      grade: this.#face.grades.Tool === "ok" ? undefined : "ok",
      loc,
    });
  }

  /** Reports that content which the input holds or refers to is missing. `message` holds none of the input's text. */
  lose(lostClass: ClassName | undefined, loc: Loc, message: Wording, more?: Pick<Loss, "minor">): void {
    this.#losses.push({ class: lostClass, ...worded("message", message), ...more, loc });
  }

  /** The main thread is a subagent, and the session that started it is missing. `nextStep` says how to get that. */
  lacksParent(
    nextStep: Wording = {
      en: "bring the folder that holds that session's main file too",
      zh: "请提供同时包含该会话主文件的那一层文件夹",
    },
  ): void {
    this.main.origin = "subagent";
    if (this.#face.isAskedFor && this.loc.row === undefined) return;
    this.lose("Trajectory", this.loc, {
      en: `this is a subagent, read without the session that started it; ${nextStep.en}`,
      zh: `这是子智能体的记录，缺少启动它的会话；${nextStep.zh}`,
    });
  }

  /** As `read` does with its `keys`, for an object that is no record, or that was JSON text inside one. */
  checkKeys(object: JsonObject, loc: Loc, keys: KnownKeys): void {
    const key = keys(object);
    if (key !== undefined) this.noteUnknown(unknown(key, "field"), loc);
  }

  /** A part of the record that is being read is unknown, and so the record is. */
  noteUnknown(fate: Fate, loc: Loc): void {
    if (this.#reading) this.#unknownPart ??= fate;
    else this.account(loc, fate);
  }

  /** Names a session whose records do not. A copy of its file under another name is then still a copy. */
  nameAfter(fileOrFolder: string | undefined): void {
    this.id = fileOrFolder;
    this.#borrowedId = fileOrFolder;
  }

  get isNamedAfterFile(): boolean {
    return this.id !== undefined && this.id === this.#borrowedId;
  }

  finish(): Built {
    const { format, grades } = this.#face;
    this.#readThinkTags();
    readClosingWord(this.main);
    const usages = settleUsage(this.#threads);
    const trajectories = this.#threads.map((thread, index) => toTrajectory(thread, usages[index], format, grades));
    const built: Built = {
      losses: [...this.#losses, ...this.#threads.flatMap(lossesOf)],
      ledger: this.#ledger.build(),
      sessions: grades.Session === "unavailable" ? [] : this.#sessions(),
      agents: grades.Agent === "unavailable" ? [] : this.#threads.map(agentOf),
      tools: grades.Tool === "unavailable" ? [] : this.#allTools(),
      trajectories,
      reports: [],
    };
    if (built.sessions.length === 0) setScore(built, this.facts);
    return built;
  }

  /** A format with no field for reasoning keeps it all the same where the model writes it in tags. */
  #readThinkTags(): void {
    // Findings cite the positions in a list of steps, which must stay as they are.
    if (this.capabilities.listsSteps) return;
    for (const { messages } of this.#threads)
      if (messages.filter((message) => message.author === "model" && readThinkTags(message)).length > 0)
        this.capabilities = { ...this.capabilities, reasoning: true };
  }

  #fateOf(value: JsonObject, loc: Loc, handle: (value: JsonObject, loc: Loc) => Fate, keys?: KnownKeys): Fate {
    // A handler may read records that lie inside its own.
    const wasReading = this.#reading;
    const outerPart = this.#unknownPart;
    this.#reading = true;
    this.#unknownPart = undefined;
    try {
      const fate = handle(value, loc);
      const key = keys && fate.kind !== "unknown" ? keys(value) : undefined;
      return key === undefined ? (this.#unknownPart ?? fate) : unknown(key, "field");
    } catch (error) {
      if (error instanceof NestingError) return damaged("too-deep");
      throw error;
    } finally {
      this.#reading = wasReading;
      this.#unknownPart = outerPart;
    }
  }

  #sessions(): Session[] {
    if (this.id === undefined) return [];
    const { lifecycle, forkedFrom, title, cwd, benchmark, task, outcome } = this.facts;
    const startedAt =
      this.facts.startedAt ?? this.main.messages.find((message) => message.timestamp && !message.inherited)?.timestamp;
    const trajectories = this.#threads.map((thread) => thread.id);
    const { id, loc } = this;
    return [{ id, lifecycle, forkedFrom, startedAt, title, cwd, benchmark, task, outcome, trajectories, loc }];
  }

  #allTools(): Tool[] {
    const tools = new Map(this.#tools);
    const grade = this.#face.grades.Tool === "derivable" ? undefined : "derivable";
    const addCalled = ({ partType, toolName: name, loc }: Part): void => {
      if (partType === "tool_use" && name !== undefined && !tools.has(name)) tools.set(name, { name, grade, loc });
    };
    for (const { messages } of this.#threads)
      messages.forEach(({ parts }) => {
        parts.forEach(addCalled);
      });
    return [...tools.values()];
  }
}

function agentOf(thread: Thread): Agent {
  const { id, origin, name, loc } = thread;
  return { id: `${id}.agent`, origin, name, model: usualModelOf(thread), trajectories: [id], loc };
}

function lossesOf({ compactions, links, gaps }: Thread): Loss[] {
  const among = (
    lostClass: ClassName,
    elements: readonly { at: { loc: Loc }; details: { lost?: Wording } }[],
  ): Loss[] =>
    elements.flatMap(({ at, details }) =>
      details.lost ? [{ class: lostClass, ...worded("message", details.lost), loc: at.loc }] : [],
    );
  return [...gaps, ...among("CompactionRecord", compactions), ...among("SubagentLink", links)];
}
