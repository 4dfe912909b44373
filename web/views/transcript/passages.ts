// The texts that a part shows. Each is one object, which a search's hit and the reader's "Show all" can name.
import type { Edit } from "../../../src/analysis/actions/operation.js";
import { getOrCreate } from "../../../src/base/collections.js";
import { asObject } from "../../../src/base/json.js";
import { isCall, isPrompt } from "../../../src/model/messages.js";
import type { Message, Part } from "../../../src/model/metamodel.js";
import type { Annotations } from "../../../src/writers/transcript/annotations.js";
import type { Prose } from "./markdown/parser.js";
import type { Outline } from "./rows.js";
import { argumentsText, namedValues, withoutTerminalCodes } from "./texts.js";

export interface Passage {
  readonly text: string;
  /** Present where it is read as Markdown. */
  readonly prose?: Prose;
}

export interface ShownEdit extends Pick<Edit, "kind"> {
  readonly path: Passage;
  readonly removed?: Passage;
  readonly added?: Passage;
  readonly patch?: Passage;
}

interface ShownCall {
  readonly name: Passage;
  readonly command?: Passage;
  /** The arguments that the command and the edits leave. */
  readonly others?: Passage;
  readonly edits: readonly ShownEdit[];
}

const plain = (text: string | undefined): Passage | undefined =>
  text ? { text: withoutTerminalCodes(text) } : undefined;

/** What a tool or the agent's program put in is output, and stays plain. */
function proseOf({ partType }: Part, message: Message | undefined): Prose | undefined {
  if (!message || (partType !== "text" && partType !== "reasoning")) return undefined;
  if (message.role === "assistant" || message.purpose === "summary") return "reply";
  return isPrompt(message) || message.role === "system" ? "prompt" : undefined;
}

export class Passages {
  readonly #texts = new Map<Part, Passage>();
  readonly #calls = new Map<Part, ShownCall>();

  constructor(
    private readonly outline: Outline,
    private readonly views: Annotations["calls"],
  ) {}

  /** Its whole text. That of a call is all its arguments. */
  of(part: Part): Passage {
    return getOrCreate(this.#texts, part, () => ({
      text: withoutTerminalCodes(isCall(part) ? argumentsText(part) : (part.content ?? "")),
      prose: proseOf(part, this.outline.owners.get(part.id)),
    }));
  }

  hasView({ id }: Part): boolean {
    return Object.hasOwn(this.views, id);
  }

  ofCall(part: Part): ShownCall {
    return getOrCreate(this.#calls, part, () => {
      const name = { text: part.toolName ?? "" };
      if (!this.hasView(part)) return { name, others: this.of(part), edits: [] };
      const { command, others = [], withInput, edits = [] } = this.views[part.id] ?? {};
      return {
        name,
        command: plain(command),
        others: withInput ? this.of(part) : plain(namedValues(asObject(part.arguments), others)),
        edits: edits.map(({ kind, path, removed, added, patch }) => ({
          kind,
          path: { text: path },
          removed: plain(removed),
          added: plain(added),
          patch: plain(patch),
        })),
      };
    });
  }

  /** In reading order. */
  shownFor(part: Part): Passage[] {
    if (!isCall(part)) return [this.of(part)];
    const { name, command, others, edits } = this.ofCall(part);
    const ofEdits = edits.flatMap(({ path, removed, added, patch }) => [path, removed, added, patch]);
    return [name, command, others, ...ofEdits].filter((passage) => passage !== undefined);
  }
}
