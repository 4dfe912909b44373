import * as z from "zod";
import { type Check, GROUPS, SEVERITIES } from "../analysis/qc/check.js";
import { valuesOf } from "../analysis/qc/config-schema.js";
import { type Option, PRESETS } from "../analysis/qc/options.js";
import { asObject, isObject } from "../base/json.js";
import { among, anyText, faultIn, flag, listOf, mapOf, objectOf, rule, such, text } from "../base/shapes.js";
import { findTypeFault } from "../model/type-check.js";
import { LOC } from "../model/values.js";
import { guarded, type PluginFile, synchronous } from "./guard.js";
import { assertShape, code, id } from "./shape.js";

const wording = such(
  { en: 'a text in each language, as in { en: "…", zh: "…" }', zh: '每种语言各一段文本，例如 { en: "…", zh: "…" }' },
  isObject,
).pipe(objectOf({ en: text, zh: text }));

const isOption = (value: unknown): value is Option =>
  isObject(value) && isObject(value.presets) && valuesOf(value as unknown as Option) !== undefined;

const validDefaults = rule((declared: unknown) => {
  if (!isOption(declared))
    return [
      {
        en: "must be made by the kit, as in option.count(label, 3).",
        zh: "必须用 kit 创建，例如 option.count(label, 3)。",
      },
    ];
  const faults = PRESETS.map((preset) => valuesOf(declared).safeParse(declared.presets[preset]).error?.issues[0]);
  const at = faults.findIndex(Boolean);
  const issue = faults[at];
  if (!issue) return false;
  const { en, zh } = faultIn(issue);
  return [
    {
      en: `has a wrong default for the ${PRESETS[at]} preset, which ${en}`,
      zh: `在 ${PRESETS[at]} 档位的默认值有误，它${zh}`,
    },
  ];
});

const option = z
  .unknown()
  .check(validDefaults)
  .pipe(z.object({ label: wording }));

const ownNames = rule((options: object) => {
  const taken = ["enabled", "severity"].find((name) => name in options);
  return (
    taken !== undefined && [
      { en: `cannot have "${taken}", which every check has.`, zh: `不能有“${taken}”，每个检查项都已有它。` },
    ]
  );
});

export const CHECK = objectOf({
  id,
  // A plugin's check sees one session, and never the batch.
  group: among(Object.keys(GROUPS).filter((group) => group !== "batch")),
  severity: among(SEVERITIES),
  offByDefault: flag.optional(),
  title: wording,
  fault: wording.optional(),
  about: wording,
  options: mapOf(option).check(ownNames),
  judge: code,
});

const figure = such(
  { en: "a finite number or a text", zh: "有限的数字或文本" },
  (value) => typeof value === "string" || Number.isFinite(value),
);
const loc = such(
  { en: "the loc of an element of the model", zh: "模型中某个元素的 loc" },
  (value) => findTypeFault(LOC, value) === undefined,
);

const SKIPPED = objectOf({ skip: wording, unchecked: flag.optional() });
const JUDGED = objectOf({
  metrics: objectOf({ measured: figure }).catchall(figure.optional()),
  findings: listOf(objectOf({ message: wording, loc, messageId: text.optional(), quote: anyText.optional() })),
});

export function guardCheck(check: Check, plugin: PluginFile): Check {
  return {
    ...check,
    judge: (subject, options) =>
      guarded({ en: `the check ${check.id}`, zh: `检查项 ${check.id}` }, plugin, () => {
        const judgement = synchronous(check.judge(subject, options));
        assertShape("skip" in asObject(judgement) ? SKIPPED : JUDGED, judgement, "result");
        return judgement;
      }),
  };
}
