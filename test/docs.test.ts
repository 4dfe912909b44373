import { test } from "vitest";
import { INVARIANTS } from "../src/inspect/conformance.js";
import { LAYOUTS as HARNESSES } from "../src/layouts/table.js";
import { typeName } from "../src/model/mermaid.js";
import { CLASSES, edgesOf } from "../src/model/metamodel.js";
import { listSources } from "../src/sources/listing.js";
import { WRITERS } from "../src/writers/table.js";
import { CAUSES } from "../src/writers/training/causes.js";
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

test("benchmarks.md", () =>
  expectGenerated("benchmarks.md", {
    layouts: table(
      ["Harness", "The folder of", "Is known by"],
      HARNESSES.flatMap(({ name, folders }) => folders.map(({ title, knownBy }) => [name, title, knownBy])),
    ),
  }));

test("sources.md", () => {
  const faces = listSources().flatMap((source) => source.faces.map((face) => ({ source, ...face })));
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

test("training.md", () =>
  expectGenerated("formats/training.md", {
    causes: table(
      ["Cause", "The reply"],
      Object.entries(CAUSES).map(([cause, { about }]) => [`\`${cause}\``, about.en.replace(/<\w+>/g, "`$&`")]),
    ),
  }));
