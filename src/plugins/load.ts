// Imports the plugins that the user named, and refuses one that is not sound before any input is read.

import { realpathSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { RULES } from "../analysis/lint/rules/table.js";
import { CATALOGUE } from "../analysis/qc/catalogue.js";
import { errorCode, ShapeError, UsageError, wordedCause } from "../base/errors.js";
import type { JsonObject } from "../base/json.js";
import { verbatim, type Wording } from "../base/languages.js";
import { among, listOf, objectOf } from "../base/shapes.js";
import { joined, placed } from "../base/words.js";
import { readUserFile } from "../input/user-files.js";
import { SOURCES } from "../sources/table.js";
import { RESERVED_IDS } from "../sources/with-plugins.js";
import type { Plugins } from "./added.js";
import { API_VERSION } from "./api.js";
import { CHECK, guardCheck } from "./check.js";
import { type PluginFile, placeOfError } from "./guard.js";
import { KIT } from "./kit.js";
import { guardRule, RULE } from "./rule.js";
import { assertShape, listWithIds, refuse } from "./shape.js";
import { guardSource, SOURCE } from "./source.js";

const BUILT_IN = { sources: RESERVED_IDS.map((id) => ({ id })), rules: RULES, checks: CATALOGUE } as const;
const KINDS = Object.keys(BUILT_IN) as (keyof Plugins)[];

const PARTS = objectOf({
  sources: listWithIds(SOURCE),
  rules: listWithIds(RULE),
  checks: listWithIds(CHECK),
}).partial();

interface Loaded extends Plugins {
  readonly file: PluginFile;
}

function locate(path: string): PluginFile {
  // Node would read a file in another encoding than UTF-8 without a word, and garble its texts.
  return readUserFile(path, () => ({ path, url: pathToFileURL(realpathSync(path)).href }));
}

async function partsOf({ apiVersion, default: plugin }: JsonObject): Promise<Plugins> {
  if (typeof plugin !== "function")
    refuse(
      { en: "its default export", zh: "其默认导出" },
      {
        en: "must be a function: export default (kit) => ({ rules: [] }).",
        zh: "必须是函数：export default (kit) => ({ rules: [] })。",
      },
    );
  if (typeof apiVersion === "number" && apiVersion > API_VERSION)
    refuse(
      { en: "its apiVersion", zh: "其 apiVersion" },
      {
        en: `is ${apiVersion}, and this trajkit knows up to ${API_VERSION}. Upgrade trajkit.`,
        zh: `是 ${apiVersion}，而当前的 trajkit 最高只支持 ${API_VERSION}。请升级 trajkit。`,
      },
    );
  if (apiVersion !== API_VERSION)
    refuse(
      { en: "it", zh: "它" },
      {
        en: `must state its version: export const apiVersion = ${API_VERSION}.`,
        zh: `必须声明版本：export const apiVersion = ${API_VERSION}。`,
      },
    );
  const given: unknown = await plugin(KIT);
  assertShape(PARTS, given, "result");
  const { sources = [], rules = [], checks = [] } = given as Partial<Plugins>;
  if (sources.length + rules.length + checks.length === 0)
    refuse(
      { en: "it", zh: "它" },
      { en: "returns no sources, rules or checks.", zh: "没有返回任何来源、规则或检查项。" },
    );
  return { sources, rules, checks };
}

function refuseTakenIds(parts: Plugins, earlier: readonly Loaded[]): void {
  for (const kind of KINDS) {
    for (const [index, { id }] of parts[kind].entries()) {
      const has = (owner: Record<typeof kind, readonly { readonly id: string }[]>): boolean =>
        owner[kind].some((other) => other.id.toLowerCase() === id.toLowerCase());
      const owner = has(BUILT_IN) ? "trajkit" : earlier.find(has)?.file.path;
      if (owner)
        refuse(verbatim(`result.${kind}[${index}].id`), {
          en: `is "${id}", which ${owner} has taken. Choose another.`,
          zh: `是“${id}”，已被 ${owner} 占用。请另选一个。`,
        });
    }
  }
}

/** A face that refined a misspelt source would tie with the real one. */
function refuseUnknownRefines({ sources }: Plugins, earlier: readonly Loaded[]): void {
  const known = [...SOURCES, ...earlier.flatMap((plugin) => plugin.sources), ...sources].map(({ id }) => id);
  for (const [index, { id, faces }] of sources.entries()) {
    const others = listOf(among(known.filter((other) => other !== id))).optional();
    for (const [face, { refines }] of faces.entries())
      assertShape(others, refines, `result.sources[${index}].faces[${face}].refines`);
  }
}

const USE_THE_KIT: Wording = {
  en: "Use the kit that its function is handed, and do not import trajkit.",
  zh: "请使用传给其函数的 kit，不要导入 trajkit。",
};
const CHECK_SYNTAX: Wording = {
  en: "`node --check` on the file shows where.",
  zh: "对该文件运行 `node --check` 可以看到出错的位置。",
};

function describeFault(error: unknown, file: PluginFile): Wording {
  if (error instanceof ShapeError) return placed(file.path, error.wording);
  const place = placeOfError(error, file);
  const { en, zh } = wordedCause(error);
  const fault = placed(place, { en: en.replace(/\.?$/, "."), zh: zh.replace(/[.。]?$/, "。") });
  if (errorCode(error) === "ERR_MODULE_NOT_FOUND" && en.includes("'trajkit'")) return joined([fault, USE_THE_KIT]);
  // Node gives no line for a module that it cannot parse.
  return error instanceof SyntaxError && place === file.path ? joined([fault, CHECK_SYNTAX]) : fault;
}

async function importPlugin(file: PluginFile, earlier: readonly Loaded[]): Promise<Loaded> {
  try {
    const parts = await partsOf(await import(file.url));
    refuseTakenIds(parts, earlier);
    refuseUnknownRefines(parts, earlier);
    return { file, ...parts };
  } catch (error) {
    const { en, zh } = describeFault(error, file);
    throw new UsageError({ en: `Cannot use ${en}`, zh: `无法使用 ${zh}` });
  }
}

export async function importPlugins(paths: readonly string[]): Promise<Plugins> {
  if (!Array.isArray(paths) || !paths.every((path) => typeof path === "string"))
    throw new UsageError({ en: "`plugins` must be a list of paths.", zh: "`plugins` 必须是路径的列表。" });
  const loaded: Loaded[] = [];
  for (const file of paths.map(locate)) {
    if (!loaded.some((plugin) => plugin.file.url === file.url)) loaded.push(await importPlugin(file, loaded));
  }
  return {
    sources: loaded.flatMap(({ sources, file }) => sources.map((source) => guardSource(source, file))),
    rules: loaded.flatMap(({ rules, file }) => rules.map((rule) => guardRule(rule, file))),
    checks: loaded.flatMap(({ checks, file }) => checks.map((check) => guardCheck(check, file))),
  };
}
