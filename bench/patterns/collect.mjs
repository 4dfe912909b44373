// Every regular expression in src/ and web/: literals from the syntax tree, and the rest as they are built.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { parseAst } from "vitest/node";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Files whose `new RegExp` compiles a pattern from a schema, a configuration or the price list. Its speed is its author's. */
const NOT_OURS = [
  "src/base/alphabet.ts",
  "src/analysis/lint/pattern.ts",
  "src/prices/bundled.ts",
  "src/analysis/qc/checks/dangerous-operations.ts",
];

/** It meets only the globs of a user's configuration, and paths. */
const GLOBS = "src/analysis/lint/ignores.ts";

/** Calls that make a file build its patterns, where loading it does not. */
const BUILDERS = {
  "src/analysis/lint/named-sources.ts": (it) => new it.NamedSources(["example.test/answer-key"]),
  "src/analysis/lint/origins/tokens.ts": (it) => [2, 99].map((length) => new it.TokenFinder(tokens(length))),
  "src/privacy/secrets/marks.ts": (it) => it.patternScanner(["password", "pw", " -p", "密码"]),
  "src/sources/shared/sharegpt.ts": (it) => it.readShareGpt(IDLE_SESSION, { system: "a", conversations: [] }, {}),
  "src/sources/shared/wrapped.ts": (it) => it.unwrap("", "task"),
  "web/views/transcript/texts.ts": (it) => it.patternOf("a.b"),
};
const IDLE_SESSION = { main: { system() {} }, read() {} };
const tokens = (length) => new Set(Array.from({ length }, (_, index) => `a${index}b`));

function* nodesOf(node) {
  if (typeof node !== "object" || node === null) return;
  yield node;
  for (const child of Object.values(node)) yield* nodesOf(child);
}

function parse(file) {
  const text = readFileSync(join(ROOT, file), "utf8");
  const nodes = [...nodesOf(parseAst(text, { lang: file.endsWith("x") ? "tsx" : "ts" }))];
  const placed = (node) => ({ ...node, place: `${file}:${text.slice(0, node.start).split("\n").length}` });
  const builders = NOT_OURS.includes(file) ? [] : nodes.filter(({ callee }) => callee?.name === "RegExp");
  return { file, text, literals: nodes.filter(({ regex }) => regex).map(placed), builders: builders.map(placed) };
}

/** Loads the files, with each `RegExp` replaced by a class that notes its place and what it was given. */
async function observe(files) {
  const seen = [];
  globalThis.observedAt = (place) =>
    class extends RegExp {
      static [Symbol.species] = RegExp;
      constructor(...given) {
        super(...given);
        seen.push({ place, source: this.source, flags: this.flags });
      }
    };
  const observed = ({ text, builders }) =>
    builders.reduceRight(
      (rest, { callee, place }) => `${rest.slice(0, callee.start)}(observedAt("${place}"))${rest.slice(callee.end)}`,
      text,
    );
  const load = ({ path }) => {
    const found = files.find(({ file }) => file === relative(ROOT, path).replaceAll("\\", "/"));
    return found && { contents: observed(found), loader: "default" };
  };
  const outfile = join(ROOT, "node_modules/.cache/patterns.mjs");
  await build({
    stdin: { contents: files.map(({ file }) => `export * as "${file}" from "./${file}";`).join(""), resolveDir: ROOT },
    plugins: [{ name: "observe", setup: ({ onLoad }) => onLoad({ filter: /\.tsx?$/ }, load) }],
    bundle: true,
    format: "esm",
    platform: "node",
    packages: "external",
    outfile,
  });
  const modules = await import(new URL("../../node_modules/.cache/patterns.mjs", import.meta.url));
  for (const [file, call] of Object.entries(BUILDERS)) await call(modules[file]);
  return seen;
}

/** `unseen` are the places that build a pattern and were never reached. */
export async function collectPatterns() {
  const files = ["src", "web"]
    .flatMap((top) => readdirSync(join(ROOT, top), { recursive: true }).map((name) => `${top}/${name}`))
    .filter((file) => /(?<!\.test|\.d)\.tsx?$/.test(file))
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file !== GLOBS)
    .map(parse);
  const built = await observe(files.filter(({ builders }) => builders.length > 0));
  const literals = files
    .flatMap(({ literals }) => literals)
    .map(({ place, regex }) => ({ place, source: regex.pattern, flags: regex.flags }));
  const places = files.flatMap(({ builders }) => builders.map(({ place }) => place));
  return { patterns: [...literals, ...built], unseen: places.filter((at) => !built.some(({ place }) => place === at)) };
}
