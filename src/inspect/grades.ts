import { mapValues } from "../base/collections.js";
import type { Grades, Loss } from "../model/document.js";
import type { ElementsByClass } from "../model/elements.js";
import { GRADES, type Grade } from "../model/values.js";

/** Each class has the grade of its worst element, or its face's default if it has none. */
export function gradeClasses(defaults: Grades, elements: ElementsByClass, losses: readonly Loss[]): Grades {
  return mapValues(defaults, (usual, name): Grade => {
    if (losses.some((loss) => loss.class === name)) return "degraded";
    const list: readonly { readonly grade?: Grade }[] = elements[name];
    if (!list.some(({ grade }) => grade)) return usual;
    const found = new Set(list.map(({ grade }) => grade ?? usual));
    return GRADES.findLast((grade) => found.has(grade)) ?? usual;
  });
}
