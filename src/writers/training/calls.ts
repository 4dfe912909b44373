// Calls and tools as functions, whose arguments are one JSON object.
import { asObject, isObject, type JsonObject } from "../../base/json.js";
import type { Part, Tool } from "../../model/metamodel.js";
import type { NoteOmission } from "../writer.js";

export interface FunctionCall {
  /** Unique in its row. */
  readonly id: string;
  readonly name: string;
  /** Text where the model wrote no valid JSON, and null where nothing was recorded. */
  readonly arguments: JsonObject | string | null;
  /** The object as the model spelled it. */
  readonly spelling?: string;
  readonly result?: string;
}

export interface FunctionTool {
  readonly name: string;
  readonly description?: string;
  readonly parameters?: unknown;
}

export function argumentsOf(call: Part, omit: NoteOmission): Pick<FunctionCall, "arguments" | "spelling"> {
  const { arguments: args, rawArguments } = call;
  if (isObject(args)) return { arguments: args, spelling: rawArguments?.trim() ? rawArguments : undefined };
  if (args !== undefined) {
    omit("bare arguments (wrapped as `input`)");
    return { arguments: { input: args } };
  }
  omit(rawArguments === undefined ? "arguments that were not recorded" : "malformed arguments (kept as text)");
  return { arguments: rawArguments ?? null };
}

/** Only what the input declares: a schema is never guessed from calls. */
export function declaredTools(tools: readonly Tool[]): FunctionTool[] {
  return tools
    .filter(({ declared }) => declared)
    .map(({ name, description, inputSchema }) => ({
      name,
      description,
      parameters:
        asObject(inputSchema).type === "string"
          ? { type: "object", properties: { input: inputSchema }, required: ["input"] }
          : inputSchema,
    }));
}
