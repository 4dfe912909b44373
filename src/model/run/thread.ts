// One agent's thread as a list of steps, in which each call has its tool and its result.
import { extended } from "../../base/collections.js";
import { spelledJson } from "../../base/json.js";
import type { Capabilities } from "../document.js";
import { brokeOff, isPrompt } from "../messages.js";
import type { Agent, Message, Part, Trajectory } from "../metamodel.js";
import type { Loc } from "../values.js";
import type { Toolbox, ToolFacts } from "./tools.js";

interface Placed {
  /** The position among all the steps of the session, or the input's own where it lists steps itself. */
  readonly index: number;
  readonly loc: Loc;
  readonly message: Message;
}

interface Text extends Placed {
  readonly kind: "message";
  readonly text: string;
}

export interface Call extends Placed {
  readonly kind: "call";
  readonly part: Part;
  readonly tool: ToolFacts;
  result?: Result;
}

export interface Result extends Placed {
  readonly kind: "result";
  readonly part: Part;
  readonly call?: Call;
  /** The content as the source holds it: text in a log, and any value in a list of steps. */
  readonly value: unknown;
}

export type ThreadStep = Text | Call | Result;

export interface ThreadView {
  readonly trajectory: Trajectory;
  readonly agent?: Agent;
  readonly capabilities: Capabilities;
  readonly tools: Toolbox;
  readonly messages: readonly Message[];
  /** What opens each turn: a prompt, or a command that the model went on to answer, such as a skill's. */
  readonly prompts: readonly Message[];
  /** What a model answered. A request that failed with nothing to show is no reply. */
  readonly replies: readonly Message[];
  readonly steps: readonly ThreadStep[];
  readonly calls: readonly Call[];
  readonly results: readonly Result[];
}

const isReply = (message: Message): boolean =>
  message.author === "model" && (message.parts.length > 0 || !brokeOff(message));

function promptsIn(messages: readonly Message[]): Message[] {
  const prompts: Message[] = [];
  let command: Message | undefined;
  for (const message of messages) {
    if (isPrompt(message)) prompts.push(message);
    else if (command && message.author === "model") prompts.push(command);
    if (message.purpose === "command") command = message;
    else if (isPrompt(message) || message.author !== "harness") command = undefined;
  }
  return prompts;
}

/** With the text of attached files. Undefined where the message has only other parts, such as calls. */
function shownText({ parts }: Message): string | undefined {
  let text = parts.length === 0 ? "" : undefined;
  for (const { partType, content } of parts) {
    if (content !== undefined && (partType === "text" || partType === "file"))
      text = text === undefined ? content : `${text}\n${content}`;
  }
  return text;
}

const valueIn = ({ content, quoted }: Part): unknown => (quoted ? content : (spelledJson(content) ?? content));

function stepsOf(
  messages: readonly Message[],
  tools: Toolbox,
  holdsValues: boolean,
  indexAt: (loc: Loc) => number,
): ThreadStep[] {
  const steps: ThreadStep[] = [];
  const calls = new Map<string | undefined, Call>();
  for (const message of messages) {
    const text = shownText(message);
    if (text !== undefined)
      steps.push({ kind: "message", index: indexAt(message.loc), loc: message.loc, message, text });
    for (const part of message.parts) {
      const { loc, partType } = part;
      if (partType === "tool_use") {
        const tool = tools.get(part.toolName ?? "");
        const call: Call = { kind: "call", index: indexAt(loc), loc, message, part, tool, result: undefined };
        calls.set(part.id, call);
        steps.push(call);
      } else if (partType === "tool_result") {
        const [call, value] = [calls.get(part.call), holdsValues ? valueIn(part) : part.content];
        const result: Result = { kind: "result", index: indexAt(loc), loc, message, part, call, value };
        if (call) call.result = result;
        steps.push(result);
      }
    }
  }
  return steps;
}

type Given = Pick<ThreadView, "trajectory" | "agent" | "capabilities" | "tools" | "messages">;

/** `messages` are all of the trajectory's, or some of them. */
export function viewThread(given: Given, indexAt: (loc: Loc) => number): ThreadView {
  const { messages, tools, capabilities } = given;
  const steps = stepsOf(messages, tools, capabilities.listsSteps === true, indexAt);
  return extended(given, {
    prompts: promptsIn(messages),
    replies: messages.filter(isReply),
    steps,
    calls: steps.filter((step) => step.kind === "call"),
    results: steps.filter((step) => step.kind === "result"),
  });
}
