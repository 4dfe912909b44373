// The model is a well-formed instance of the metamodel.
import { asArray, type JsonObject } from "../../base/json.js";
import { DOCUMENT } from "../../model/document.js";
import { CLASS_NAMES, CLASSES, edgesOf } from "../../model/metamodel.js";
import { describeTypeFault, findTypeFault } from "../../model/type-check.js";
import type { Loc } from "../../model/values.js";
import type { Invariant } from "./contract.js";

const WITH_IDS = CLASS_NAMES.filter((name) => "id" in CLASSES[name].fields);
// I17 covers the evidence of findings.
const REFERENCES = CLASS_NAMES.filter((name) => name !== "AnalysisRecord").flatMap((name) =>
  edgesOf(CLASSES[name], "reference").map((edge) => ({ name, ...edge })),
);

export const STRUCTURE: readonly Invariant[] = [
  {
    id: "I0",
    severity: "ERROR",
    statement: "The model has at least one message.",
    check({ model, elements }, report) {
      if (elements.Message.length === 0)
        report({ en: "there are no messages", zh: "没有任何消息" }, model.trajectories[0]?.loc);
    },
  },
  {
    id: "I1",
    severity: "ERROR",
    statement: "Every field has its declared type, and every enumeration one of its values.",
    check({ model }, report) {
      const fault = findTypeFault(DOCUMENT, model);
      if (fault) report(describeTypeFault(fault), model.trajectories[0]?.loc);
    },
  },
  {
    id: "I2",
    severity: "ERROR",
    statement: "No two elements of a class have the same id, and no two tools the same name.",
    check({ elements, positions }, report) {
      for (const name of WITH_IDS) {
        if (positions[name].size === elements[name].length) continue;
        (elements[name] as { id: string; loc: Loc }[]).forEach(({ id, loc }, position) => {
          if (positions[name].get(id) !== position)
            report({ en: `a later ${name} has the id of this one`, zh: `后面有一个 ${name} 与它的 ID 相同` }, loc);
        });
      }
      const toolNames = new Set<string>();
      for (const { name, loc } of elements.Tool) {
        if (toolNames.has(name))
          report({ en: "an earlier Tool has the name of this one", zh: "前面有一个 Tool 与它同名" }, loc);
        toolNames.add(name);
      }
    },
  },
  {
    id: "I3",
    severity: "ERROR",
    statement: "Where there are sessions or agents, each trajectory belongs to exactly one of them.",
    check({ model, elements }, report) {
      for (const name of ["Session", "Agent"] as const) {
        if (elements[name].length === 0) continue;
        const owners = new Map<string, number>();
        for (const id of elements[name].flatMap((owner) => owner.trajectories))
          owners.set(id, (owners.get(id) ?? 0) + 1);
        for (const { id, loc } of model.trajectories) {
          if (owners.get(id) !== 1)
            report(
              {
                en: `${id} belongs to ${owners.get(id) ?? 0} of class ${name}`,
                zh: `${id} 属于 ${owners.get(id) ?? 0} 个 ${name}`,
              },
              loc,
            );
        }
      }
    },
  },
  {
    id: "I4",
    severity: "ERROR",
    statement: "Every reference names an element of the class that it is declared to.",
    check({ elements, positions }, report) {
      for (const { name, field, target } of REFERENCES) {
        const known = positions[target];
        const resolves = (id: unknown): boolean => known.has(id);
        const dangles = (element: JsonObject): boolean => {
          const value = element[field];
          return (
            value !== undefined && !(typeof value === "string" ? known.has(value) : asArray(value).every(resolves))
          );
        };
        for (const { loc } of (elements[name] as { loc: Loc }[]).filter(dangles))
          report({ en: `${name}.${field} names no ${target}`, zh: `${name}.${field} 没有指向任何 ${target}` }, loc);
      }
    },
  },
];
