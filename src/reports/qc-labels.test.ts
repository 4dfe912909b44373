import { expect, test } from "vitest";
import { CATALOGUE } from "../analysis/qc/catalogue.js";
import { FailureCounter } from "../analysis/qc/common-failures.js";
import { fillConfig } from "../analysis/qc/config.js";
import { criteriaOf, describeCriteria } from "./qc-criteria.js";
import { checkLabels, describeCommonFailure, skipAdvice } from "./qc-labels.js";

test("every built-in check has its own fault, in both languages", () => {
  expect(CATALOGUE.filter(({ fault }) => !fault?.en || !/\p{sc=Han}/u.test(fault.zh))).toEqual([]);
  for (const language of ["en", "zh"])
    expect(new Set(CATALOGUE.map(({ fault }) => fault[language])).size).toBe(CATALOGUE.length);
});

test("a violation is labelled as a fault, also where a plugin gives none", () => {
  const { labelOf } = checkLabels([...CATALOGUE, { id: "tidy", title: { en: "Tidy", zh: "整洁" } }], "zh");
  const labels = ["fail", "warn", "pass", "skip"].map((status) => labelOf({ id: "secret-leak", status }));
  expect(labels).toEqual(["密钥泄露", "密钥泄露", "密钥检查", "密钥检查"]);
  expect(["tidy", "gone"].map((id) => labelOf({ id, status: "fail" }))).toEqual(["不符合“整洁”", "gone"]);
});

function commonOf(...sessions) {
  const counter = new FailureCounter();
  for (const ids of sessions) counter.add(ids.map((id) => ({ id, status: "fail" })));
  return counter.common(sessions.length);
}

test("a failure is common in more than half of three sessions or more", () => {
  expect(commonOf(["a"], ["a", "b"], [])).toEqual([{ id: "a", count: 2, alone: 1 }]);
  expect(commonOf(["a"], ["a"], ["b"], [])).toBeUndefined();
  expect(commonOf(["a"], ["a"])).toBeUndefined();
});

test("a common failure is put in words, and skipping is advised only where it is safe", () => {
  expect(describeCommonFailure({ id: "thinking-density", count: 9, alone: 7 }, 10, checkLabels(CATALOGUE, "en"))).toBe(
    "One check fails most of the batch: “Too few replies with reasoning”, in 9 of 10 sessions. For 7 of them it is the only failure.",
  );
  expect(skipAdvice("thinking-density").zh).toContain("--skip thinking-density");
  const ofBatch = CATALOGUE.filter(({ group }) => group === "batch").map(({ id }) => id);
  expect(["parseable", "secret-leak", ...ofBatch].filter(skipAdvice)).toEqual([]);
});

test("the criteria give thresholds in words, and what the preset has instead", () => {
  const checks = { "tool-error-rate": { severity: "warning", maxRate: 0.4 }, "thinking-density": { enabled: false } };
  const criteria = criteriaOf(fillConfig({ checks }, "strict", CATALOGUE), CATALOGUE, "zh");
  expect(criteria.filter(({ inPreset }) => inPreset.length > 0)).toMatchObject([
    { id: "thinking-density", severity: "off", thresholds: [], inPreset: ["致命"] },
    {
      id: "tool-error-rate",
      severity: "warning",
      thresholds: ["错误率上限：40%"],
      inPreset: ["致命", "错误率上限：15%"],
    },
  ]);
  expect(describeCriteria("strict", criteria, "zh")).toBe("严格档位，已调整 2 项");
  expect(criteria.filter(({ about }) => /`|maxRate/.test(about))).toEqual([]);
});
