// The settings that a user keeps for new jobs. The file is read for each request, since several servers may share it.
import { randomBytes } from "node:crypto";
import { constants, copyFileSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join } from "node:path";
import { resolveConfig } from "../analysis/qc/config-schema.js";
import { UsageError, wordedCause } from "../base/errors.js";
import { parseJson } from "../base/json.js";
import { anObject, objectOf, text, validated, versionOne } from "../base/shapes.js";
import { encodingNamed } from "../input/archives/names.js";
import { readUserFile } from "../input/user-files.js";
import { pathKey } from "../input/within.js";
import type { SavedSettings, UserSettings } from "./api.js";
import { failureOf, HttpError } from "./failure.js";
import { PRIVATE } from "./folders.js";

const FILE = objectOf({ schemaVersion: versionOne, config: anObject.optional(), zipEncoding: text.optional() });

export function settingsFile(platform = process.platform, env = process.env, home = homedir()): string {
  const named = (folder: string | undefined, ...usual: string[]): string =>
    join(folder && isAbsolute(folder) ? folder : join(home, ...usual), "trajkit", "settings.json");
  if (platform === "win32") return named(env.APPDATA, "AppData", "Roaming");
  if (platform === "darwin") return named(undefined, "Library", "Application Support");
  return named(env.XDG_CONFIG_HOME, ".config");
}

function settingsIn(document: unknown): UserSettings {
  const { config, zipEncoding } = validated(FILE, document, { name: { en: "the settings file", zh: "设置文件" } });
  if (resolveConfig(config).format !== undefined)
    throw new UsageError({
      en: "A forced source belongs to one job, and is not saved. Remove the key format.",
      zh: "强制指定的来源只属于单个任务，不能保存。请删除 format 这个键。",
    });
  return { config, zipEncoding: zipEncoding && encodingNamed(zipEncoding) };
}

export function readSettings(file: string): SavedSettings {
  try {
    return existsSync(file) ? { settings: readUserFile(file, (json) => settingsIn(parseJson(json))) } : {};
  } catch (error) {
    return failureOf(wordedCause(error));
  }
}

/** Beside the file, under a name that no earlier one has. */
function keepCopy(file: string): void {
  let copy = `${file}.bak`;
  for (let number = 2; existsSync(copy); number++) copy = `${file}.${number}.bak`;
  copyFileSync(file, copy, constants.COPYFILE_EXCL);
}

function writeWhole(file: string, content: string): void {
  const temporary = `${file}.${randomBytes(8).toString("hex")}.tmp`;
  mkdirSync(dirname(file), { recursive: true, mode: PRIVATE });
  try {
    writeFileSync(temporary, content, { flag: "wx", mode: 0o600, flush: true });
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** A file that cannot be used is replaced only with `replace`, and then a copy of it stays. */
export function saveSettings(file: string, given: object, replace: boolean): SavedSettings {
  const settings = settingsIn({ schemaVersion: 1, ...given });
  const { error, errorZh } = readSettings(file);
  if (error !== undefined && !replace)
    throw new HttpError(409, { en: `The settings were not saved. ${error}`, zh: `设置未能保存。${errorZh}` });
  try {
    if (error !== undefined) keepCopy(file);
    // A link stays a link.
    writeWhole(pathKey(file), `${JSON.stringify({ schemaVersion: 1, ...settings }, null, 2)}\n`);
  } catch (fault) {
    const { en, zh } = wordedCause(fault);
    throw new HttpError(500, { en: `Cannot write ${file}: ${en}.`, zh: `无法写入 ${file}：${zh}。` });
  }
  return { settings };
}
