// The document that holds one session's elements, with all that says how far they can be trusted.
import { mapValues } from "../base/collections.js";
import { choice, count, flag, type Instance, list, map, maybe, number, one, struct, text } from "./fields.js";
import { CLASS_NAMES, CLASSES } from "./metamodel.js";
import { GRADES, LOC, VERDICTS } from "./values.js";

export const SCHEMA_VERSION = 1;

const IN_CHINESE = maybe(text("The same in Chinese."));

const SIDE_FILE = struct("SideFile", "Another file that was read with the input.", {
  file: text("As in a location."),
  fingerprint: maybe(text("`sha256:` and the hash of its bytes.")),
});

const PROVENANCE = struct("Provenance", "Where the model came from, and how its source was decided.", {
  input: text("The file, under the PATH as it was given."),
  fingerprint: maybe(text("`sha256:` and the hash of the input's bytes.")),
  sideFiles: maybe(list(one(SIDE_FILE))),
  session: maybe(text("The source's name for this run, where it has one.")),
  source: text("The id of the agent or format."),
  face: text("Which of that source's outputs it is."),
  score: number("The share of the face's signal weight that was hit."),
  signals: list(text("The signals that were hit.")),
  forced: flag("The user chose the source."),
  ruleVersion: text("The version of the signals, readers and rules."),
  producerVersion: maybe(text("The version of the program that wrote the input.")),
  caveat: maybe(text("What may be missing, though nothing shows that it is. It does not change the verdict.")),
  caveatZh: IN_CHINESE,
  verdict: choice(VERDICTS, "How far the model can be trusted."),
  redacted: maybe(choice(["anchor", "secrets", "credentials"], "How its text was hidden, if it was.")),
});
export type Provenance = Instance<typeof PROVENANCE>;

const TOOL_CATALOGUE = struct("ToolCatalogue", "What a source's built-in tools do.", {
  reads: maybe(list(text("Tools that change nothing."))),
  writes: maybe(list(text("Tools that change files or the world."))),
  shell: maybe(map(text("Tools that run commands, each with the argument that holds the command."))),
  finishes: maybe(list(text("Tools that end the run."))),
  freeText: maybe(list(text("Tools whose input is text and not JSON."))),
  othersAreCustom: maybe(flag("Any tool that it does not name is an application's own, as in a framework.")),
});
export type ToolCatalogue = Instance<typeof TOOL_CATALOGUE>;

const CAPABILITIES = struct("Capabilities", "What a face can record. Rules ask this, never the source's name.", {
  prompts: flag("It keeps what the user asked."),
  usagePerReply: flag("It keeps token counts on each reply."),
  reasoning: flag("It keeps reasoning."),
  signatures: flag("It keeps the signatures of reasoning."),
  callIds: flag("All its calls have ids."),
  results: flag("It keeps tool results."),
  plainResults: maybe(flag("Its results need not say whether they failed, so one with no mark may have.")),
  callsOnly: maybe(flag("It keeps tool calls, and none of the text of prompts and replies.")),
  textActions: maybe(flag("A result with no id may answer an action that a reply has in its text, and not as a call.")),
  listsSteps: maybe(flag("It is a list of messages, calls and results, whose positions findings cite.")),
  stopsAfterEdits: maybe(flag("Its agent does not call the model again once a reply's edits are applied.")),
  tools: maybe(one(TOOL_CATALOGUE)),
});
export type Capabilities = Instance<typeof CAPABILITIES>;

const UNKNOWN_TYPE = struct("UnknownType", "Records that hold something the reader does not know.", {
  level: choice(
    ["record", "role", "block", "field"],
    "What is unknown: the record's type, a role, a block or a field.",
  ),
  type: text("Its name in the source."),
  count: count("How many records."),
  locs: list(one(LOC, "The first of them.")),
});
export type UnknownType = Instance<typeof UNKNOWN_TYPE>;

const DAMAGES = ["invalid-json", "cut-off", "glued", "not-utf8", "too-long", "too-deep", "malformed"] as const;
export type Damage = (typeof DAMAGES)[number];

const DAMAGED_TYPE = struct("DamagedType", "Records that could not be read.", {
  type: choice(DAMAGES, "`cut-off` ends the file; `glued` shares a line; `malformed` lacks what its type requires."),
  count: count("How many records."),
  locs: list(one(LOC, "The first of them.")),
});
export type DamagedType = Instance<typeof DAMAGED_TYPE>;

const LEDGER = struct("Ledger", "What became of each input record.", {
  total: count("All records: the sum of the next five."),
  mapped: count("They are in the model."),
  noise: count("They are of a named type that holds nothing for the model."),
  repeated: count("They say again what another record said."),
  unknown: count("The reader does not know them, or a part of them."),
  damaged: count("They could not be read."),
  noiseTypes: map(count("The noise, by type.")),
  unknownTypes: list(one(UNKNOWN_TYPE)),
  damagedTypes: list(one(DAMAGED_TYPE)),
});
export type Ledger = Instance<typeof LEDGER>;

const LOSS = struct("Loss", "Content that the input holds or refers to, and that the model lacks.", {
  class: maybe(choice(CLASS_NAMES, "The class that it degrades. Absent where the reader stopped early.")),
  message: text("What is missing."),
  messageZh: IN_CHINESE,
  minor: maybe(flag("Nothing shows that the text of a prompt, reply or result is among it.")),
  loc: one(LOC),
});
export type Loss = Instance<typeof LOSS>;

const VIOLATION = struct("Violation", "A broken invariant.", {
  invariant: text("`I0` to `I19`."),
  severity: choice(["ERROR", "WARNING"], "What agents do by themselves is a WARNING at most."),
  message: text("What is wrong."),
  messageZh: IN_CHINESE,
  loc: maybe(one(LOC)),
});
export type Violation = Instance<typeof VIOLATION>;

const CONFORMANCE = struct("Conformance", "The result of the invariants.", {
  errors: count("Violations that are an ERROR."),
  warnings: count("Violations that are a WARNING."),
  violations: list(one(VIOLATION, "The first violations of each invariant.")),
});
export type Conformance = Instance<typeof CONFORMANCE>;

const CLASS_GRADES = struct(
  "Grades",
  "The grade of each class: the worst of its elements.",
  mapValues(CLASSES, (_, name) => choice(GRADES, `The grade of ${name}.`)),
);
export type Grades = Instance<typeof CLASS_GRADES>;

export const DOCUMENT = struct("Model", "One session of an agent, with its subagents.", {
  schemaVersion: count("The version of this format."),
  provenance: one(PROVENANCE),
  capabilities: one(CAPABILITIES),
  grades: one(CLASS_GRADES),
  losses: list(one(LOSS)),
  ledger: one(LEDGER),
  conformance: one(CONFORMANCE),
  sessions: list(one(CLASSES.Session)),
  agents: list(one(CLASSES.Agent)),
  tools: list(one(CLASSES.Tool)),
  trajectories: list(one(CLASSES.Trajectory)),
  reports: list(one(CLASSES.AnalysisReport)),
});
export type Model = Instance<typeof DOCUMENT>;
