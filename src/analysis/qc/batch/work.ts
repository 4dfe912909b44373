// What was asked and done in a run, without its ids and times, so that a copy is known under any.
import { sum } from "../../../base/collections.js";
import { isObject } from "../../../base/json.js";
import { mix } from "../../../inspect/copies/hash.js";
import { isGenerated } from "../../../inspect/copies/identity.js";
import type { Model } from "../../../model/document.js";
import { isPrompt, timeOf } from "../../../model/messages.js";
import type { Message, Part, Trajectory } from "../../../model/metamodel.js";
import { digestOf } from "./digest.js";

/**
 * Two runs can give one short answer by chance. A benchmark's trials, at temperature 0, can repeat a few thousand
 * characters to the letter.
 */
const BY_CHANCE = { replies: 1, characters: 200, ofTrial: 4000 };
/** Reasoning, arguments and results are most of a log. Each is hashed by its length and this many characters. */
const SAMPLED = 32;

export interface Work {
  /** For each reply of the main thread, a hash of all up to it. A run that starts as another has its first steps. */
  readonly steps?: readonly number[];
  /** How many of the steps it took over from the session that it was forked from. */
  readonly inherited?: number;
  /** Of a run that is too short for its steps to show a copy: a digest that its times go into as well. */
  readonly identity?: string;
}

const isHexDigit = (code: number): boolean => (code >= 0x30 && code <= 0x39) || (code >= 0x61 && code <= 0x66);

/** Seen files store its values, so it must not change. */
class RunningHash {
  #high = 1;
  #low = 2;

  /** Texts may name the session, as in the path of a temporary file. */
  constructor(readonly session: string | undefined) {}

  /** 53 bits. */
  get value(): number {
    return (this.#high >>> 0) * 2 ** 21 + (this.#low >>> 11);
  }

  addPart({ partType, content = "", toolName = "", arguments: values, byteSize = 0, uri = "" }: Part): void {
    if (partType === "tool_use") {
      this.#addText(toolName, SAMPLED);
      this.#addValue(values);
    } else if (partType === "text") this.#addText(content.trim(), Infinity);
    else if (partType === "reasoning") this.#addText(content.trim(), SAMPLED);
    else if (partType === "tool_result") this.#addText(content.trim(), SAMPLED, true);
    else this.#addValue([byteSize, uri]);
  }

  #addValue(value: unknown): void {
    if (typeof value === "string") this.#addText(value, SAMPLED);
    else if (Array.isArray(value)) for (const item of value) this.#addValue(item);
    else if (isObject(value)) for (const key of Object.keys(value).sort()) this.#addValue(value[key]);
    else this.#addText(String(value), SAMPLED);
  }

  /** With `anyDigits`, the ids and times in it do not count, and it need not be searched for the session. */
  #addText(given: string, sampled: number, anyDigits = false): void {
    if (given === "") return;
    const { session } = this;
    const text = !anyDigits && session !== undefined && given.includes(session) ? given.replaceAll(session, "") : given;
    let high = mix(this.#high, text.length);
    let low = this.#low;
    const step = Math.ceil(text.length / sampled) | 0 || 1;
    for (let index = text.length - 1; index >= 0; index -= step) {
      const code = text.charCodeAt(index);
      high = mix(high, anyDigits && isHexDigit(code) ? 0 : code);
      low = Math.imul(low, 31) ^ high;
    }
    this.#high = high;
    this.#low = low;
  }
}

function wholeOf({ role, timestamp, model, parts }: Message): unknown {
  const said = parts.map((part) => [part.callId, part.toolName, part.arguments, part.content, part.byteSize, part.uri]);
  return [role, timestamp, model, said];
}

/** How long it took, which a copy has in common with its original even if its times were shifted. */
function durationOf({ messages, statedLatency }: Trajectory): string {
  const timed = messages.filter(({ timestamp }) => timestamp !== undefined);
  return `${timeOf(timed.at(-1)) - timeOf(timed[0])} ${statedLatency?.amount}`;
}

const isReply = ({ author }: Message): boolean => author === "model";
const isResult = ({ partType }: Part): boolean => partType === "tool_result";

function stepsOf(messages: readonly Message[], session: string | undefined): number[] {
  const hash = new RunningHash(session !== undefined && isGenerated(session) ? session : undefined);
  const steps: number[] = [];
  for (const message of messages) {
    // What a harness adds differs with the day and the machine.
    const isSaid = isReply(message) || isPrompt(message);
    for (const part of message.parts) if (isSaid || isResult(part)) hash.addPart(part);
    if (isReply(message)) steps.push(hash.value);
  }
  return steps;
}

export function workOf({ provenance, sessions, trajectories: [main] }: Model): Work {
  const messages = main?.messages.filter(({ abandoned }) => !abandoned) ?? [];
  const steps = stepsOf(messages, provenance.session);
  const replies = messages.filter(isReply);
  const saysAtMost = (most: number): boolean =>
    sum(replies.map(({ parts }) => sum(parts.map(({ content = "" }) => content.length)))) <= most;
  let inherited = replies.findLastIndex((reply) => reply.inherited) + 1;
  // Where a fork does not show what it took over, that may be all but its last reply.
  if (inherited === 0 && sessions[0]?.forkedFrom !== undefined) inherited = Math.max(steps.length - 1, 0);
  const duration = main && sessions[0]?.task !== undefined ? durationOf(main) : undefined;
  if (steps.length <= BY_CHANCE.replies && saysAtMost(BY_CHANCE.characters))
    return { steps, inherited, identity: digestOf([messages.map(wholeOf), duration]) };
  if (duration !== undefined && saysAtMost(BY_CHANCE.ofTrial))
    return { steps, inherited, identity: digestOf([steps.at(-1), duration]) };
  return { steps, inherited };
}
