// What is known of each tool: from the user's tools.json first, then from the input, then from our catalogue.
import { getOrCreate } from "../../base/collections.js";
import { asObject, lookUp } from "../../base/json.js";
import type { Model, ToolCatalogue } from "../document.js";
import type { Tool } from "../metamodel.js";
import type { ToolSpec, ToolsFile } from "./tool-spec.js";

export interface ToolFacts {
  readonly name: string;
  /** Its entry in tools.json. */
  readonly spec?: ToolSpec;
  /** The input lists it as offered to the model. */
  readonly offered: boolean;
  /** The schema of its arguments: the user's, else the input's. */
  readonly schema?: unknown;
  /** The schema that the input records. */
  readonly recordedSchema?: unknown;
  /** Whether it changes the world. Undefined where nobody says, and for a shell, which may do either. */
  readonly sideEffecting?: boolean;
  /** `sideEffecting` comes from our catalogue alone. A finding that rests on it is a candidate at most. */
  readonly fromCatalogue: boolean;
  /** The argument that holds the command, if the catalogue knows it as a shell. */
  readonly commandArgument?: string;
  readonly finishes: boolean;
  /** Its input is text, and not JSON. */
  readonly freeText: boolean;
}

/** How agent frameworks give their answer. It serves for a source that names no finishing tools of its own. */
const USUAL_FINISHES = ["final_answer", "final_result"];

function catalogueEffect(name: string, { reads, writes }: ToolCatalogue): boolean | undefined {
  if (writes?.includes(name)) return true;
  return reads?.includes(name) ? false : undefined;
}

export class Toolbox {
  readonly #catalogue: ToolCatalogue;
  readonly #recorded: ReadonlyMap<string, Tool>;
  readonly #facts = new Map<string, ToolFacts>();

  constructor(
    model: Model,
    readonly file: ToolsFile | undefined,
  ) {
    this.#catalogue = model.capabilities.tools ?? {};
    this.#recorded = new Map(model.tools.map((tool) => [tool.name, tool]));
  }

  /** The names that the input lists as offered to the model. */
  get offered(): string[] {
    return [...this.#recorded.values()].filter(({ declared }) => declared).map(({ name }) => name);
  }

  /** Where the input last declares a tool. */
  declaredAt(name: string): Tool["loc"] | undefined {
    return this.#recorded.get(name)?.loc;
  }

  get(name: string): ToolFacts {
    return getOrCreate(this.#facts, name, () => {
      const [spec, recorded, catalogue] = [this.file?.tools.get(name), this.#recorded.get(name), this.#catalogue];
      const schema = spec?.schema ?? recorded?.inputSchema;
      const guessed = catalogueEffect(name, catalogue);
      const commandArgument = lookUp(catalogue.shell ?? {}, name);
      // In tools.json a flag that is left out is false, unless the catalogue knows better.
      const byDefault = spec && commandArgument === undefined ? false : undefined;
      return {
        name,
        spec,
        offered: recorded?.declared ?? false,
        schema,
        recordedSchema: recorded?.inputSchema,
        sideEffecting: spec?.sideEffecting ?? guessed ?? byDefault,
        fromCatalogue: spec?.sideEffecting === undefined && guessed !== undefined,
        commandArgument,
        finishes: (catalogue.finishes ?? USUAL_FINISHES).includes(name),
        freeText: asObject(schema).type === "string" || (catalogue.freeText?.includes(name) ?? false),
      };
    });
  }
}
