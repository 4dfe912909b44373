// The criteria by which a batch was judged, in words. It is pure, so that a browser can run it.
import type { CheckInfo, Severity } from "../analysis/qc/check.js";
import { type CheckSettings, presetSettings, type QcConfig, settingsOf } from "../analysis/qc/config.js";
import { figure } from "../analysis/qc/figures.js";
import type { Option, OptionValue, Preset } from "../analysis/qc/options.js";
import type { Language, Wording } from "../base/languages.js";
import { counted } from "../base/words.js";
import { labelled, listed } from "./qc-words.js";

export const PRESET_WORDS: Readonly<Record<Preset, Wording>> = {
  loose: { en: "Loose", zh: "宽松" },
  standard: { en: "Standard", zh: "标准" },
  strict: { en: "Strict", zh: "严格" },
};

export const SEVERITY_WORDS: Readonly<Record<Severity | "off", Wording>> = {
  fatal: { en: "fatal", zh: "致命" },
  warning: { en: "warning", zh: "警告" },
  off: { en: "off", zh: "未启用" },
};

const VALUE_WORDS = {
  true: { en: "yes", zh: "是" },
  false: { en: "no", zh: "否" },
  all: { en: "all", zh: "全部" },
  none: { en: "none", zh: "无" },
  unset: { en: "not set", zh: "未设置" },
} as const satisfies Record<string, Wording>;

export interface Criterion {
  readonly id: string;
  readonly title: string;
  /** When it is violated, with each option's label in place of its name. */
  readonly about: string;
  readonly severity: Severity | "off";
  /** Such as "Highest error rate: 30%". A check that is off has none. */
  readonly thresholds: readonly string[];
  /** What the preset has instead, such as "warning" or "Highest error rate: 15%". Empty if nothing differs. */
  readonly inPreset: readonly string[];
}

function describeValue({ kind, values, names }: Option, value: OptionValue, language: Language): string {
  const nameOf = (each: string): string => names?.[each]?.[language] ?? each;
  if (typeof value === "number") return figure(value, kind === "ratio" ? kind : undefined);
  if (typeof value === "boolean") return VALUE_WORDS[`${value}`][language];
  if (typeof value === "string") return nameOf(value);
  if (value.length === 0) return VALUE_WORDS[values ? "none" : "unset"][language];
  const isAll = values?.every((each) => value.includes(each));
  return isAll ? VALUE_WORDS.all[language] : listed(value.map(nameOf), language);
}

function thresholdsOf({ options }: CheckInfo, settings: CheckSettings, language: Language): string[] {
  return Object.entries(options).map(([name, option]) =>
    labelled(option.label[language], describeValue(option, settings[name] ?? [], language), language),
  );
}

/** `about` marks names with backticks, as the manual does. */
function aboutInWords({ about, options }: CheckInfo, catalogue: readonly CheckInfo[], language: Language): string {
  const names = new Map([
    ...catalogue.map(({ id, title }) => [id, title] as const),
    ...Object.entries(options).map(([name, { label }]) => [name, label] as const),
  ]);
  const quoted = about[language].replace(/`([^`]*)`/g, (_, name: string) => `“${names.get(name)?.[language] ?? name}”`);
  return language === "zh" ? quoted.replace(/ (?=“)|(?<=”) /g, "") : quoted;
}

const severityOf = ({ enabled, severity }: CheckSettings): Criterion["severity"] => (enabled ? severity : "off");

/** A row for each check of the catalogue. */
export function criteriaOf(config: QcConfig, catalogue: readonly CheckInfo[], language: Language): Criterion[] {
  return catalogue.map((check) => {
    const [settings, preset] = [settingsOf(check, config), presetSettings(check, config.preset)];
    const thresholds = settings.enabled ? thresholdsOf(check, settings, language) : [];
    const others = settings.enabled ? thresholdsOf(check, preset, language) : [];
    const otherSeverity =
      severityOf(settings) === severityOf(preset) ? [] : [SEVERITY_WORDS[severityOf(preset)][language]];
    return {
      id: check.id,
      title: check.title[language],
      about: aboutInWords(check, catalogue, language),
      severity: severityOf(settings),
      thresholds,
      inPreset: [...otherSeverity, ...others.filter((words, index) => words !== thresholds[index])],
    };
  });
}

/** The criteria in one phrase: "Standard preset, 2 checks changed". */
export function describeCriteria(preset: Preset, criteria: readonly Criterion[], language: Language): string {
  const { en, zh } = PRESET_WORDS[preset];
  const changed = criteria.filter(({ inPreset }) => inPreset.length > 0).length;
  if (changed === 0) return { en: `${en} preset`, zh: `${zh}档位` }[language];
  return { en: `${en} preset, ${counted(changed, "check")} changed`, zh: `${zh}档位，已调整 ${changed} 项` }[language];
}
