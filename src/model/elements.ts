import { mapValues } from "../base/collections.js";
import type { JsonObject } from "../base/json.js";
import { DOCUMENT, type Model } from "./document.js";
import type { Instance } from "./fields.js";
import { type Agent, CLASSES, type ClassName, type Edge, edgesOf } from "./metamodel.js";

export type ElementsByClass = { [Name in ClassName]: Instance<(typeof CLASSES)[Name]>[] };

const ROOTS = edgesOf(DOCUMENT, "struct");
const CONTAINMENT = mapValues(CLASSES, (declared) => edgesOf(declared, "struct"));

/** Every element of a model, by class and in document order. */
export function elementsOf(model: Model): ElementsByClass {
  const found = mapValues(CLASSES, (): JsonObject[] => []);
  const gather = (parent: JsonObject, edges: readonly Edge[]): void => {
    for (const { field, target } of edges) {
      const list = found[target];
      const inner = CONTAINMENT[target];
      (parent[field] as JsonObject[]).forEach((element) => {
        list.push(element);
        if (inner.length > 0) gather(element, inner);
      });
    }
  };
  gather(model, ROOTS);
  return found as ElementsByClass;
}

export function agentsByTrajectory({ agents }: Model): Map<string, Agent> {
  return new Map(agents.flatMap((agent) => agent.trajectories.map((id) => [id, agent])));
}
