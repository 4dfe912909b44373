// Settings in words.
import type { CheckInfo } from "../../../src/analysis/qc/check.js";
import type { QcConfig } from "../../../src/analysis/qc/config.js";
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
