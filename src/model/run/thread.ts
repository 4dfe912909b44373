// A trajectory as the rules see it: one list of messages, calls and results.
import type { Capabilities, Model } from "../document.js";
import type { Message, Part, Trajectory } from "../metamodel.js";
import type { Loc } from "../values.js";
import type { ToolsFile } from "./tool-spec.js";
import { Toolbox, type ToolFacts } from "./tools.js";

interface Placed {
  /** The position among all the steps of the session, or the input's own where it lists steps itself. */
  readonly index: number;
  readonly loc: Loc;
  readonly message: Message;
}

interface Say extends Placed {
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
}

export type Step = Say | Call | Result;

export interface Trace {
  readonly trajectory: Trajectory;
  readonly capabilities: Capabilities;
  readonly tools: Toolbox;
  readonly steps: readonly Step[];
  readonly calls: readonly Call[];
  readonly results: readonly Result[];
}

function textOf({ parts }: Message): string | undefined {
  const texts = parts.filter(
    ({ partType, content }) => content !== undefined && (partType === "text" || partType === "file"),
  );
  return texts.length > 0 || parts.length === 0 ? texts.map(({ content }) => content).join("\n") : undefined;
}

function stepsOf({ messages }: Trajectory, tools: Toolbox, indexAt: (loc: Loc) => number): Step[] {
  const steps: Step[] = [];
  const calls = new Map<string | undefined, Call>();
  for (const message of messages) {
    const text = textOf(message);
    if (text !== undefined)
      steps.push({ kind: "message", index: indexAt(message.loc), loc: message.loc, message, text });
    for (const part of message.parts) {
      const { loc, partType } = part;
      if (partType === "tool_use") {
        const call: Call = {
          kind: "call",
          index: indexAt(loc),
          loc,
          message,
          part,
          tool: tools.get(part.toolName ?? ""),
          result: undefined,
        };
        calls.set(part.id, call);
        steps.push(call);
      } else if (partType === "tool_result") {
        const result: Result = { kind: "result", index: indexAt(loc), loc, message, part, call: calls.get(part.call) };
        if (result.call) result.call.result = result;
        steps.push(result);
      }
    }
  }
  return steps;
}

/** One trace for each trajectory, since a subagent sees only its own. Indices run on from one to the next. */
export function tracesOf(model: Model, toolsFile?: ToolsFile): Trace[] {
  const { capabilities } = model;
  const tools = new Toolbox(model, toolsFile);
  let count = 0;
  const ownPosition = ({ pointer }: Loc): number => Number(/\/steps\/(\d+)$/.exec(pointer ?? "")?.[1] ?? count);
  const indexAt = capabilities.listsSteps ? ownPosition : (): number => count++;
  return model.trajectories.map((trajectory) => {
    const steps = stepsOf(trajectory, tools, indexAt);
    const [calls, results] = [
      steps.filter((step) => step.kind === "call"),
      steps.filter((step) => step.kind === "result"),
    ];
    return { trajectory, capabilities, tools, steps, calls, results };
  });
}
