// How a request changes the settings of a run.

import * as z from "zod";
import { formatsWith } from "../analysis/lint/formats.js";
import type { LintSettings } from "../analysis/lint/setup.js";
import { parseTools } from "../analysis/lint/tools-file.js";
import type { QcConfig } from "../analysis/qc/config.js";
import { UsageError } from "../base/errors.js";
import { isObject, type JsonObject } from "../base/json.js";
import { oneOf } from "../base/one-of.js";
import { mapOf, objectOf, text, validated } from "../base/shapes.js";
import { configOf } from "../commands/qc/index.js";
import { encodingNamed } from "../input/archives/names.js";
import type { ToolsFile } from "../model/run/tool-spec.js";
import { NO_PLUGINS } from "../plugins/plugins.js";
import type { UsedSettings } from "./api.js";
import { THE_REQUEST } from "./requests.js";
import type { Settings } from "./run-setup.js";

const CHANGES = objectOf({
  source: text,
  fileSources: mapOf(text.nullable()),
  config: z.unknown(),
  tools: z.unknown(),
  sourceTools: mapOf(z.unknown()),
  zipEncoding: text,
});
export const SETTING_KEYS = Object.keys(CHANGES.shape);

export async function configFrom(config: unknown, source?: string): Promise<QcConfig> {
  // `configOf` would take a string for the path of a file, and read it.
  if (config === undefined || isObject(config)) return configOf({ config, source });
  throw new UsageError({ en: "The configuration must be a JSON object.", zh: "配置必须是一个 JSON 对象。" });
}

function toolsFrom(document: unknown): ToolsFile {
  try {
    return parseTools(document);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    const { en, zh } = error.wording;
    throw new UsageError({ en: `The tools cannot be used: ${en}`, zh: `无法使用这份工具定义：${zh}` });
  }
}

const knownSource = (id: string): string => oneOf("format", id, formatsWith(NO_PLUGINS));

function changedMap<Given, Value>(
  earlier: ReadonlyMap<string, Value>,
  changes: Readonly<Record<string, Given | null>> | undefined,
  parse: (given: Given, key: string) => Value,
): Map<string, Value> {
  const changed = new Map(earlier);
  for (const [key, given] of Object.entries(changes ?? {})) {
    if (given === null) changed.delete(key);
    else changed.set(key, parse(given, key));
  }
  return changed;
}

export async function defaultSettings(project: LintSettings): Promise<Settings> {
  return { given: {}, config: await configFrom(undefined), project, fileSources: new Map(), sourceTools: new Map() };
}

/** What `changes` leaves out stays, and null clears it. */
export async function changedSettings(earlier: Settings, changes: JsonObject): Promise<Settings> {
  const stated = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== null));
  const now = validated(CHANGES.partial(), stated, { name: THE_REQUEST });
  const kept = <Value>(key: keyof typeof now, value: Value): Value | undefined =>
    changes[key] === null ? undefined : value;
  const given = {
    source: now.source ?? kept("source", earlier.given.source),
    config: now.config ?? kept("config", earlier.given.config),
  };
  return {
    given,
    project: earlier.project,
    config: await configFrom(given.config, given.source),
    fileSources: changedMap(kept("fileSources", earlier.fileSources) ?? new Map(), now.fileSources, knownSource),
    tools: now.tools === undefined ? kept("tools", earlier.tools) : toolsFrom(now.tools),
    sourceTools: changedMap(kept("sourceTools", earlier.sourceTools) ?? new Map(), now.sourceTools, (tools, source) => {
      knownSource(source);
      return toolsFrom(tools);
    }),
    zipEncoding:
      now.zipEncoding === undefined ? kept("zipEncoding", earlier.zipEncoding) : encodingNamed(now.zipEncoding),
  };
}

export function describeSettings({ config, fileSources, tools, sourceTools, zipEncoding }: Settings): UsedSettings {
  return {
    config,
    source: config.format,
    fileSources: Object.fromEntries(fileSources),
    hasTools: tools !== undefined,
    sourcesWithTools: [...sourceTools.keys()],
    zipEncoding,
  };
}
