import { createRequire } from "node:module";
import type * as Yaml from "yaml";
import { UsageError } from "../base/errors.js";
import { checkYaml } from "../base/yaml.js";
import { readUserFile } from "../input/user-files.js";
import { type Listed, type Prices, plainModelName, type Rates, type Tariff } from "./prices.js";

const FORMAT_VERSION = 1;
const RATE_KEYS = ["input", "output", "cacheRead", "cacheWrite", "reasoning"];

/** A value of the file, which can say where it is wrong. JSON is read as the YAML that it is. */
class Entry {
  constructor(
    private readonly file: { path: string; yaml: typeof Yaml; document: Yaml.Document; lines: Yaml.LineCounter },
    private readonly node: unknown,
    private readonly name = "",
    private readonly offset = 0,
  ) {}

  fail(fault: string): never {
    const { path, lines } = this.file;
    throw new UsageError(
      `${path}:${lines.linePos(this.offset).line}: ${this.name ? `\`${this.name}\`` : "the price list"} ${fault}.`,
    );
  }

  #child(key: string, node: unknown, start: unknown): Entry {
    const { yaml, document } = this.file;
    const offset = (yaml.isNode(start) ? start.range?.[0] : undefined) ?? this.offset;
    return new Entry(
      this.file,
      yaml.isAlias(node) ? node.resolve(document) : node,
      this.name ? `${this.name}.${key}` : key,
      offset,
    );
  }

  entries(): [string, Entry][] {
    if (!this.file.yaml.isMap(this.node)) this.fail("should be a mapping of names to values");
    return this.node.items.map(({ key, value }) => [String(key), this.#child(String(key), value, key)]);
  }

  fields(keys: readonly string[]): { maybe(key: string): Entry | undefined; get(key: string): Entry } {
    const fields = new Map(this.entries());
    for (const [key, entry] of fields)
      if (!keys.includes(key)) entry.fail(`is not known. Use one of: ${keys.join(", ")}`);
    return { maybe: (key) => fields.get(key), get: (key) => fields.get(key) ?? this.fail(`lacks \`${key}\`. Add it`) };
  }

  items(): Entry[] {
    if (!this.file.yaml.isSeq(this.node)) this.fail("should be a list");
    return this.node.items.map((item, index) => this.#child(String(index), item, item));
  }

  amount(): number {
    const value = this.file.yaml.isScalar(this.node) ? this.node.value : undefined;
    if (typeof value === "number" && value >= 0 && Number.isFinite(value)) return value;
    return this.fail("should be a number, 0 or more, with no unit or quotes");
  }

  /** As it is spelt, so that the version `1.10` stays that. */
  text(): string {
    const text = this.file.yaml.isScalar(this.node) && this.node.value !== null ? this.node.source?.trim() : undefined;
    return text || this.fail("should be a text that is not empty");
  }
}

function ratesIn({ get, maybe }: ReturnType<Entry["fields"]>): Rates {
  return {
    input: get("input").amount(),
    output: get("output").amount(),
    cacheRead: maybe("cacheRead")?.amount(),
    cacheWrite: maybe("cacheWrite")?.amount(),
    reasoning: maybe("reasoning")?.amount(),
  };
}

function tariffIn(entry: Entry): Tariff {
  const fields = entry.fields([...RATE_KEYS, "tiers"]);
  const base = ratesIn(fields);
  let bound = -1;
  const tiers = fields
    .maybe("tiers")
    ?.items()
    .map((item) => {
      const tier = item.fields(["above", ...RATE_KEYS]);
      const above = tier.get("above").amount();
      if (above <= bound) tier.get("above").fail("should be greater than that of the tier before it");
      bound = above;
      // A cache's discount must not vanish in a tier by oversight.
      for (const key of RATE_KEYS) if (fields.maybe(key)) tier.get(key);
      return { ...ratesIn(tier), above };
    });
  return { ...base, tiers };
}

function modelsIn(entry: Entry): Listed<Tariff> {
  const seen = new Set<string>();
  return entry.entries().map(([name, model]) => {
    if (seen.has(plainModelName(name))) model.fail("names the same model as an earlier entry. Remove one");
    seen.add(plainModelName(name));
    return [name, tariffIn(model)];
  });
}

function sandboxIn(entry: Entry): Prices["sandbox"] {
  const { get, maybe } = entry.fields(["perSecond", "tools"]);
  return {
    perSecond: get("perSecond").amount(),
    tools: maybe("tools")
      ?.items()
      .map((tool) => tool.text()) ?? ["*"],
  };
}

function parse(path: string): Entry {
  const yaml: typeof Yaml = createRequire(import.meta.url)("yaml");
  const text = readUserFile(path, (text) => {
    checkYaml(yaml, text);
    return text;
  });
  const lines = new yaml.LineCounter();
  const document = yaml.parseDocument(text, { lineCounter: lines, prettyErrors: false });
  const file = { path, yaml, document, lines };
  const [error] = document.errors;
  if (error) new Entry(file, undefined, "", error.pos[0]).fail(`is not valid YAML or JSON: ${error.message}`);
  return new Entry(file, document.contents);
}

/** Reads a price list in YAML or JSON. A fault in it is a `UsageError` that names its line and field. */
export function loadPrices(path: string): Prices {
  const root = parse(path);
  const format =
    new Map(root.entries()).get("schemaVersion") ?? root.fail(`lacks \`schemaVersion: ${FORMAT_VERSION}\`. Add it`);
  if (format.amount() !== FORMAT_VERSION)
    format.fail(`should be ${FORMAT_VERSION}. A later format needs a later trajkit`);
  const { get, maybe } = root.fields(["schemaVersion", "currency", "version", "models", "tools", "sandbox"]);
  const sandbox = maybe("sandbox");
  return {
    currency: get("currency").text(),
    version: get("version").text(),
    models: modelsIn(get("models")),
    tools: maybe("tools")
      ?.entries()
      .map(([name, rate]) => [name, rate.amount()]),
    sandbox: sandbox && sandboxIn(sandbox),
  };
}
