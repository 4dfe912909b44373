import type { CommandEntry } from "./command.js";

// biome-ignore format: one command a line
export const COMMANDS: readonly CommandEntry[] = [
  { name: "inspect", summary: "Read each session, and say how far it can be trusted", load: () => import("./commands/inspect.js") },
  { name: "convert", summary: "Write each session in another format", load: () => import("./commands/convert.js") },
  { name: "stats", summary: "Add up sessions, calls, errors and tokens, by source and by tool", load: () => import("./commands/stats.js") },
  { name: "find", summary: "List the sessions in the agents' own folders", load: () => import("./commands/find.js") },
  { name: "match", summary: "Say which agent wrote each file, and why", load: () => import("./commands/match.js") },
  { name: "sources", summary: "List the agents and formats that trajkit reads", load: () => import("./commands/sources.js") },
  { name: "metamodel", summary: "Print the model's definition", load: () => import("./commands/metamodel.js") },
];
