// What a plugin may rely on, for good. It is handed the objects that the built-in sources, rules and checks get, and
// these types name the members that stay.

import type { Gap, Rule, Tier } from "../analysis/lint/rule.js";
import type { CheckInfo, Judgement, Subject } from "../analysis/qc/check.js";
import type { OptionValue } from "../analysis/qc/options.js";
import type { JsonObject } from "../base/json.js";
import type { Wording } from "../base/languages.js";
import type { Content } from "../builder/parts.js";
import type { Result } from "../builder/results.js";
import type { SessionBuilder } from "../builder/session.js";
import type { At, Compaction, Reply } from "../builder/thread.js";
import type { InputFile } from "../input/file.js";
import type { Head } from "../input/head.js";
import type { InputRecord } from "../input/json-lines.js";
import type { Signal } from "../match/engine.js";
import type { Capabilities } from "../model/document.js";
import type { ClassName, Message, Part } from "../model/metamodel.js";
import type { Loc } from "../model/values.js";
import type { Face, Source } from "../sources/contract.js";
import type { KIT } from "./kit.js";

/** It rises when a plugin can do something new. A plugin that states an earlier one keeps working. */
export const API_VERSION = 1;

interface PluginFile extends Pick<InputFile, "label" | "baseName"> {
  neighbour(relative: string): PluginFile | undefined;
}

interface PluginHead extends Pick<Head, "text" | "records"> {
  readonly file: PluginFile;
}

type Place = Pick<At, "loc" | "timestamp">;

interface PluginThread {
  prompt(at: Place, content: Content): void;
  system(at: Place, content: Content): void;
  injected(at: Place, content: Content): void;
  reply(at: Place, reply: Pick<Reply, "key" | "parts" | "model" | "effort" | "usage" | "stopReason">): void;
  result(at: Place, result: Pick<Result, "content" | "callId" | "toolName" | "isError" | "exitCode">): void;
  compaction(at: Place, details: Pick<Compaction, "semantics" | "trigger" | "summary">): void;
  link(at: Place, details: { readonly call?: string; readonly child?: PluginThread }): void;
}

interface PluginSession extends Pick<SessionBuilder, "id" | "producerVersion" | "read" | "account" | "declareTool"> {
  readonly facts: Pick<SessionBuilder["facts"], "title" | "cwd" | "startedAt">;
  readonly main: PluginThread;
  subagent(loc: Loc): PluginThread;
  lose(lostClass: ClassName | undefined, loc: Loc, message: string | Wording): void;
}

export const CAPABILITIES = ["prompts", "usagePerReply", "reasoning", "signatures", "callIds", "results"] as const;

interface PluginFace extends Pick<Face, "id" | "refines" | "grades"> {
  readonly title: string | Wording;
  readonly signals: readonly Signal<PluginHead>[];
  readonly vetoes?: readonly Omit<Signal<PluginHead>, "weight">[];
  readonly capabilities: Pick<Capabilities, (typeof CAPABILITIES)[number]>;
  sideFiles?(file: PluginFile): readonly (PluginFile | undefined)[];
  read(file: PluginFile, context: { session(loc: Loc): PluginSession }): Iterable<PluginSession>;
}

interface PluginSource extends Pick<Source, "id" | "name" | "tools" | "companions" | "homes"> {
  readonly faces: readonly PluginFace[];
}

interface Step<Kind> {
  readonly kind: Kind;
  readonly index: number;
  readonly loc: Loc;
  readonly message: Message;
}

interface CallStep extends Step<"call"> {
  readonly part: Part;
  readonly tool: { readonly name: string; readonly schema?: unknown; readonly sideEffecting?: boolean };
  readonly result?: ResultStep;
}

interface ResultStep extends Step<"result"> {
  readonly part: Part;
  readonly call?: CallStep;
}

type PluginStep = (Step<"message"> & { readonly text: string }) | CallStep | ResultStep;

interface PluginTrace {
  readonly capabilities: PluginFace["capabilities"];
  readonly steps: readonly PluginStep[];
  readonly calls: readonly CallStep[];
  readonly results: readonly ResultStep[];
}

interface Grounds {
  readonly steps: readonly PluginStep[];
  readonly evidence?: JsonObject;
}

/** One text for every language, or a text in each. */
type Phrase = string | Wording;

interface PluginRuleContext {
  report(finding: Grounds & { readonly tier: Tier; readonly summary: Phrase; readonly at?: PluginStep }): void;
  suppress(gap: Gap, reason: Phrase, details?: Partial<Grounds>): void;
  cover(unit: Phrase, evaluatable: number, total: number): void;
}

interface PluginRule
  extends Omit<Rule, "examples" | "dimension" | "provedByOneCall" | "check" | "title" | "explanation"> {
  readonly title: Phrase;
  readonly explanation: Phrase;
  check(trace: PluginTrace, context: PluginRuleContext): void;
}

interface PluginCheck extends Omit<CheckInfo, "options"> {
  readonly options: Readonly<Record<string, ReturnType<Kit["option"][keyof Kit["option"]]>>>;
  judge(subject: Subject, options: Readonly<Record<string, OptionValue>>): Judgement;
}

interface Kit extends Omit<typeof KIT, "input"> {
  readonly input: Pick<(typeof KIT)["input"], "itemsOf"> & {
    recordsOf(file: PluginFile): Iterable<InputRecord>;
    textOf(file: PluginFile): string;
  };
}

interface PluginParts {
  readonly sources?: readonly PluginSource[];
  readonly rules?: readonly PluginRule[];
  readonly checks?: readonly PluginCheck[];
}

/** The default export of a plugin's file, which also exports `apiVersion`. */
export type Plugin = (kit: Kit) => PluginParts | Promise<PluginParts>;
