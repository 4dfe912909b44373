// Reads a list of texts, and prints the ranges that secretlint's recommended rules report in each.
import { createRequire } from "node:module";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const { resolve } = createRequire(join(process.argv[2], "package.json"));
const load = (name) => import(pathToFileURL(resolve(`@secretlint/${name}`)));
const [{ lintSource }, { creator }] = await Promise.all(["core", "secretlint-rule-preset-recommend"].map(load));

const found = [];
for (const content of await json(process.stdin)) {
  // Its rules for Google's and npm's files go by the suffix.
  const ext = content.startsWith("{") ? ".json" : ".txt";
  const source = { content, filePath: `text${ext}`, ext, contentType: "text" };
  const { messages } = await lintSource({ source, options: { config: { rules: [{ id: "preset", rule: creator }] } } });
  found.push(messages.map(({ range }) => range));
}
console.log(JSON.stringify(found));
