import { test } from "vitest";
import { describeBytes, LIMITS } from "../src/base/limits.js";
import { grouped } from "../src/base/words.js";
import { sources } from "../src/index.js";
import { INVARIANTS } from "../src/inspect/conformance.js";
import { typeName } from "../src/model/mermaid.js";
import { CLASSES, edgesOf } from "../src/model/metamodel.js";
import { WRITERS } from "../src/writers/table.js";
import { LAYOUTS } from "../src/writers/writer.js";
import { expectGenerated, table } from "./generated-docs.js";

test("model.md", () =>
  expectGenerated("model.md", {
    classes: table(
      ["Class", "Is", "Contains"],
      Object.values(CLASSES).map((declared) => [
        declared.name,
        declared.about,
        edgesOf(declared, "struct")
          .map(({ field }) => `\`${field}\``)
          .join(", "),
      ]),
    ),
    ...Object.fromEntries(
      [CLASSES.Message, CLASSES.Part].map(({ name, fields }) => [
        name,
        table(
          ["Field", "Type", "Meaning"],
          Object.entries(fields).map(([field, { type, optional, about }]) => [
            `\`${field}${optional ? "?" : ""}\``,
            type.values?.join(", ") ?? typeName(type),
            about,
          ]),
        ),
      ]),
    ),
    invariants: table(
      ["Id", "Severity", "Holds"],
      INVARIANTS.map(({ id, severity, statement }) => [id, severity, statement]),
    ),
  }));

test("sources.md", () => {
  const faces = sources().flatMap((source) => source.faces.map((face) => ({ source, ...face })));
  const tick = (able) => (able ? "yes" : "");
  return expectGenerated("sources.md", {
    faces: table(
      [
        "Source",
        "Face",
        "Is",
        "Prompts",
        "Results",
        "Call ids",
        "Usage per reply",
        "Reasoning",
        "Signatures",
        "Compactions",
        "Subagents",
      ],
      faces
        .filter(({ capabilities }) => capabilities)
        .map(({ source, id, title, capabilities: can, grades }) => [
          `\`${source.id}\``,
          id,
          title,
          ...[can.prompts, can.results, can.callIds, can.usagePerReply, can.reasoning, can.signatures].map(tick),
          ...[grades.CompactionRecord, grades.SubagentLink].map((grade) => tick(grade !== "unavailable")),
        ]),
    ),
    references: table(
      ["Source", "File"],
      faces.filter(({ capabilities }) => !capabilities).map(({ source, title }) => [`\`${source.id}\``, title]),
    ),
  });
});

test("export.md", () =>
  expectGenerated("export.md", {
    formats: table(
      ["Format", "Written as", "Is"],
      WRITERS.map(({ id, layout, about }) => [`\`${id}\``, LAYOUTS[layout], about]),
    ),
  }));

test("inputs.md", () =>
  expectGenerated("inputs.md", {
    limits: table(
      ["What", "Limit", "Past it"],
      [
        ["A line of JSON Lines", describeBytes(LIMITS.lineBytes), "That line is `damaged`."],
        ["A single JSON document", describeBytes(LIMITS.documentBytes), "The file is rejected."],
        ["Nesting of JSON", `${LIMITS.nesting} levels`, "A line is `damaged`, and a document is rejected."],
        [
          "What one zip, gzip or zstd file expands to",
          `${describeBytes(LIMITS.expandedBytes)}, or \`--max-expanded\``,
          "The file is rejected; a zip, before anything is unpacked.",
        ],
        ["Entries in a zip", grouped(LIMITS.archiveEntries), "The zip is rejected."],
        ["Zips inside zips", `${LIMITS.archiveDepth} levels`, "The inner zip is rejected."],
        ["Copies of a database that keeps changing", LIMITS.snapshotAttempts, "The database is rejected."],
      ],
    ),
  }));
