// What the user says that a log lacks. It goes into the model, so that redaction covers it too.
import { isObject } from "../../base/json.js";
import type { Model } from "../../model/document.js";
import type { Message, Tool, Trajectory } from "../../model/metamodel.js";
import type { ToolsFile } from "../../model/run/tool-spec.js";
import { hasSystemPrompt } from "../../writers/training/contexts.js";

export interface Given {
  readonly systemPrompt?: string;
  readonly rowTools?: ToolsFile;
  /** These take their place for the sessions of one source. */
  readonly sourceRowTools?: ReadonlyMap<string, ToolsFile>;
}

/** It goes last, so that no position changes. The first system prompt holds for the earlier replies too. */
function withSystemPrompt(trajectory: Trajectory, content: string): Trajectory {
  if (hasSystemPrompt(trajectory)) return trajectory;
  const { messages, loc } = trajectory;
  const id = `${trajectory.id}.m${messages.length}`;
  const parts: Message["parts"] = [{ id: `${id}.p0`, partType: "text", content, loc }];
  const prompt: Message = {
    id,
    role: "system",
    seq: messages.length,
    author: "harness",
    purpose: "system-prompt",
    loc,
    parts,
  };
  return { ...trajectory, messages: [...messages, prompt] };
}

/** The file's schemas win. Its list stands for the tools that were offered only where the log has none. */
function withTools({ tools, trajectories: [main] }: Model, file: ToolsFile): Tool[] {
  const all = new Map(tools.map((tool) => [tool.name, tool]));
  const isListed = tools.some(({ declared }) => declared);
  for (const [name, { schema, description }] of file.tools) {
    const recorded = all.get(name);
    if (!main || !isObject(schema) || (isListed && !recorded)) continue;
    const loc = recorded?.loc ?? main.loc;
    all.set(name, {
      name,
      declared: true,
      description: description ?? recorded?.description,
      inputSchema: schema,
      loc,
    });
  }
  return [...all.values()];
}

/** A subagent has a prompt of its own, so it gets none. */
export function withGiven(model: Model, given: Given): Model {
  const { systemPrompt } = given;
  const rowTools = given.sourceRowTools?.get(model.provenance.source) ?? given.rowTools;
  if (systemPrompt === undefined && !rowTools) return model;
  const isMain = (index: number): boolean => index === 0 && model.agents[0]?.origin !== "subagent";
  return {
    ...model,
    tools: rowTools ? withTools(model, rowTools) : model.tools,
    trajectories: model.trajectories.map((trajectory, index) =>
      systemPrompt !== undefined && isMain(index) ? withSystemPrompt(trajectory, systemPrompt) : trajectory,
    ),
  };
}
