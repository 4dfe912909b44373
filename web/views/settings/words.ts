// Settings in words.
import type { CheckInfo } from "../../../src/analysis/qc/check.js";
import type { QcConfig } from "../../../src/analysis/qc/config.js";
import type { Wording } from "../../../src/base/languages.js";
import { counted } from "../../../src/base/words.js";
import { criteriaOf, describeCriteria } from "../../../src/reports/qc-criteria.js";
import { listed } from "../../../src/reports/qc-words.js";
import type { Catalogue, UsedSettings } from "../../../src/server/api.js";
import { currentLanguage, t } from "../../ui/preferences.js";
import { nameOf } from "../model/source-names.js";

export function describeConfig(config: QcConfig, checks: readonly CheckInfo[]): string {
  const language = currentLanguage();
  return describeCriteria(config.preset, criteriaOf(config, checks, language), language);
}

/** The preset, and all that departs from the usual. */
export function describeUsed(used: Pick<UsedSettings, "config"> & Partial<UsedSettings>, catalogue: Catalogue): string {
  const { config, source, fileSources = {}, hasTools, sourcesWithTools = [], zipEncoding } = used;
  const forced = source && nameOf(catalogue.sources, source);
  const files = Object.keys(fileSources).length;
  const names = sourcesWithTools.map((id) => nameOf(catalogue.sources, id));
  const [agents, encoding] = [listed(names, currentLanguage()), zipEncoding?.toUpperCase()];
  const others = [
    forced && { en: `every file read as ${forced}`, zh: `所有文件按 ${forced} 读取` },
    files > 0 && { en: `a source forced on ${counted(files, "file")}`, zh: `${files} 个文件强制指定了来源` },
    hasTools && { en: "tools.json for every session", zh: "所有会话使用 tools.json" },
    agents && { en: `tools.json for ${agents}`, zh: `${agents} 使用 tools.json` },
    encoding && { en: `names in archives read as ${encoding}`, zh: `压缩包内文件名按 ${encoding} 读取` },
  ];
  return [describeConfig(config, catalogue.checks), ...others.flatMap((each) => (each ? t(each) : []))].join(" · ");
}

/** The server names a value by its key, as a file has it. This names it as the form labels it. */
export function inFormWords(fault: Wording, checks: readonly CheckInfo[]): string {
  const [, id, name = ""] = /\bchecks\.([\w-]+)\.(\w+)/.exec(fault.en) ?? [];
  const check = checks.find((each) => each.id === id);
  const option = check?.options[name];
  if (!check || !option) return t(fault);
  const [title, label] = [t(check.title), t(option.label)];
  const field = t({ en: `“${label}” of “${title}”`, zh: `“${title}”的“${label}”` });
  // The form shows a ratio in percent.
  if (option.kind === "ratio" && fault.en.includes("from 0 to 1"))
    return t({ en: `${field} must be from 0% to 100%.`, zh: `${field}必须在 0% 到 100% 之间。` });
  const worded = t(fault).replace(/\bchecks\.[\w-]+\.\w+|\b[a-z]+[A-Z]\w*/g, (key) => {
    if (key === `checks.${id}.${name}`) return field;
    const partner = check.options[key];
    return partner ? `“${t(partner.label)}”` : key;
  });
  return currentLanguage() === "zh" ? worded.replace(/ (?=“)|(?<=”) /g, "") : worded;
}
