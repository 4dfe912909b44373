// A plugin's quality check: the shape that it must have, and the guards around its code.

import { type Check, GROUPS, SEVERITIES } from "../analysis/qc/check.js";
import { type Option, PRESETS } from "../analysis/qc/options.js";
import { ruleOf } from "../analysis/qc/settings.js";
import { asObject, isObject } from "../base/json.js";
import { LANGUAGES } from "../base/languages.js";
import { findTypeFault } from "../model/type-check.js";
import { LOC } from "../model/values.js";
import { finished, guarded, type PluginFile } from "./guard.js";
import {
  all,
  among,
  code,
  flag,
  id,
  list,
  map,
  object,
  optional,
  refuse,
  type Shape,
  shape,
  such,
  text,
} from "./shape.js";

const wording = all(
  such('a text in each language, as in { en: "…", zh: "…" }', isObject),
  object(Object.fromEntries(LANGUAGES.map((language) => [language, text]))),
);

const option: Shape = (value, place) => {
  const declared = value as Option;
  const rule = isObject(value) && isObject(value.presets) ? ruleOf(declared) : undefined;
  if (!rule) refuse(place, "must be made by the kit, as in option.count(label, 3).");
  wording(declared.label, `${place}.label`);
  for (const preset of PRESETS) shape(rule.fault)(declared.presets[preset], `${place}, in the ${preset} preset,`);
};

const ownNames = shape((options) => {
  const taken = ["enabled", "severity"].find((name) => name in asObject(options));
  return taken && `cannot have "${taken}", which every check has.`;
});

export const CHECK = object({
  id,
  // A plugin's check sees one session, and never the batch.
  group: among(Object.keys(GROUPS).filter((group) => group !== "batch")),
  severity: among(SEVERITIES),
  offByDefault: optional(flag),
  title: wording,
  about: wording,
  options: all(map(option), ownNames),
  judge: code,
});

const figure = such("a finite number or a text", (value) => typeof value === "string" || Number.isFinite(value));
const aString = such("a text", (value) => typeof value === "string");
const loc = such("the loc of an element of the model", (value) => findTypeFault(LOC, value) === undefined);

const SKIPPED = object({ skip: wording });
const JUDGED = object({
  metrics: all(map(optional(figure)), (metrics, place) => figure(asObject(metrics).measured, `${place}.measured`)),
  findings: list(object({ message: wording, loc, messageId: optional(text), quote: optional(aString) })),
});

export function guardCheck(check: Check, plugin: PluginFile): Check {
  return {
    ...check,
    judge: (subject, options) =>
      guarded(`the check ${check.id}`, plugin, () => {
        const judgement = finished(check.judge(subject, options));
        ("skip" in asObject(judgement) ? SKIPPED : JUDGED)(judgement, "result");
        return judgement;
      }),
  };
}
