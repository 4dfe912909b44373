// Measures the accuracy and the growth of `duplicate-instructions`. Run it with `node bench/duplicates.mjs`.
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const { outputFiles } = await build({
  stdin: {
    contents: `export * from "./test/instructions.ts"; export * from "./src/analysis/qc/batch/instructions.ts";`,
    resolveDir: fileURLToPath(new URL("..", import.meta.url)),
  },
  bundle: true,
  format: "esm",
  platform: "node",
  write: false,
  // The detector of secrets finds its WebAssembly from here.
  define: { "import.meta.url": JSON.stringify(import.meta.url) },
});
const { accuracy, LENGTHS, templatesAmong, toInstruction, writer } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`
);

function report(line, met) {
  console.log(`${line}${met ? "" : "  MISSED"}`);
  if (!met) process.exitCode = 1;
}

const percent = (share) => `${(100 * share).toFixed(2)}%`;

// Accidental similarity grows with the batch, and is greatest among short instructions.
const DISTINCT = { short: 100_000, medium: 100_000, long: 10_000 };

console.log("1,000 templates among distinct instructions (targets: over 95% found, under 1% flagged)");
for (const language of ["en", "zh"]) {
  for (const length of Object.keys(LENGTHS)) {
    const { found, flagged } = accuracy(language, length, DISTINCT[length], 1000, 7);
    report(
      `${language} ${length}, among ${DISTINCT[length]}: ${percent(found)} found, ${percent(flagged)} flagged`,
      found > 0.95 && flagged < 0.01,
    );
  }
}

const RUNS = 3;

/** Processor time, which other work on the machine disturbs least. */
function milliseconds(texts) {
  const before = process.cpuUsage();
  templatesAmong(texts.map((text) => toInstruction(text)));
  const { user, system } = process.cpuUsage(before);
  return Math.round((user + system) / 1000);
}

console.log("10,000 and 100,000 instructions (target: at most 15 times as long)");
for (const language of ["en", "zh"]) {
  const write = writer(language, "medium");
  for (const [name, make] of Object.entries({ distinct: write.distinct, "one template": write.template() })) {
    const texts = Array.from({ length: 100_000 }, () => make());
    const few = texts.slice(0, 10_000);
    const [small, large] = [few, texts].map((batch) =>
      Math.min(...Array.from({ length: RUNS }, () => milliseconds(batch))),
    );
    report(`${language} ${name}: ${small} ms, ${large} ms, ${(large / small).toFixed(1)} times`, large <= 15 * small);
  }
}
