import { type Command, Option } from "commander";
import { toJson } from "../../base/json.js";
import { DOCUMENT } from "../../model/document.js";
import { toEcore } from "../../model/ecore.js";
import { toJsonSchema } from "../../model/json-schema.js";
import { toMermaid } from "../../model/mermaid.js";
import { explain } from "../shared/command.js";
import { print } from "../shared/console.js";

const NOTATIONS = {
  "json-schema": (): string => toJson(toJsonSchema(DOCUMENT), 2),
  mermaid: toMermaid,
  ecore: toEcore,
} as const;

export function define(command: Command): void {
  command
    .addOption(new Option("--to <notation>", "how to write it").choices(Object.keys(NOTATIONS)).default("json-schema"))
    .action(({ to }: { to: keyof typeof NOTATIONS }) => print([NOTATIONS[to]()]));
  explain(command, ["> model.schema.json", "--to mermaid"]);
}
