import { stringify } from "smol-toml";
import { test } from "vitest";
import { RULES } from "../src/analysis/lint/rules/table.js";
import { expectGenerated, table } from "./generated-docs.js";

const fenced = (json) => `\`\`\`json\n${json}\n\`\`\``;

function example(label, { steps, tools, policy }) {
  const trace = fenced(`{"steps": [\n${steps.map((step) => `  ${JSON.stringify(step)}`).join(",\n")}\n]}`);
  return [
    `${label}:`,
    trace,
    ...(tools ? ["with this `tools.json`:", fenced(JSON.stringify(tools))] : []),
    ...(policy ? [`with \`${stringify(policy).trim()}\` in the [policy](policy.md).`] : []),
  ];
}

test("rules.md", () =>
  expectGenerated("rules.md", {
    index: table(
      ["Rule", "Title", "Finding type", "Tiers", "A hard defect fails, in `evaluate`"],
      RULES.map(({ id, title, findingType, tiers, dimension }) => [
        `[${id}](#${id.toLowerCase()})`,
        title.en,
        `\`${findingType}\``,
        tiers.join(", "),
        dimension ? `\`${dimension}\`` : "",
      ]),
    ),
    rules: RULES.flatMap(({ id, title, explanation, examples }) => [
      `## ${id}`,
      `**${title.en}**`,
      explanation.en,
      ...example("Wrong", examples.wrong),
      ...example("Right", examples.right),
    ]).join("\n\n"),
  }));
