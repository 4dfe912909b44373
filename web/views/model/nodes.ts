// The instance tree as data. A node's children are made only when they are asked for.
import { mapValues } from "../../../src/base/collections.js";
import type { JsonObject } from "../../../src/base/json.js";
import { DOCUMENT, type Model } from "../../../src/model/document.js";
import { elementsOf } from "../../../src/model/elements.js";
import { CLASSES, type ClassName, type Edge, edgesOf } from "../../../src/model/metamodel.js";

export const ROOTS = edgesOf(DOCUMENT, "struct");
export const CONTAINMENT = mapValues(CLASSES, (declared) => edgesOf(declared, "struct"));

/** No node has more children than this. A longer list is cut into pages, and many pages into pages of pages. */
const PAGE = 100;

export interface ElementNode {
  readonly kind: "element";
  readonly key: string;
  readonly className: ClassName;
  readonly element: JsonObject;
}

/** The items of a field, from `start` and before `end`: all of them in a list, and some in a page. */
interface ItemsNode {
  readonly kind: "list" | "page";
  readonly key: string;
  readonly className: ClassName;
  readonly field: string;
  readonly items: readonly JsonObject[];
  readonly start: number;
  readonly end: number;
}

export type TreeNode = ElementNode | ItemsNode;

function listsOf(owner: JsonObject, ownerKey: string, edges: readonly Edge[]): ItemsNode[] {
  return edges.flatMap(({ field, target }) => {
    const items = owner[field] as JsonObject[];
    const key = `${ownerKey}/${field}`;
    return items.length > 0 ? { kind: "list", key, className: target, field, items, start: 0, end: items.length } : [];
  });
}

export function rootsOf(model: Model): TreeNode[] {
  return listsOf(model, "", ROOTS);
}

export function childrenOf(node: TreeNode): TreeNode[] {
  if (node.kind === "element") {
    const edges = CONTAINMENT[node.className];
    const lists = listsOf(node.element, node.key, edges);
    // Where a class holds one kind of thing, a row for the list would say nothing.
    return edges.length === 1 ? lists.flatMap(childrenOf) : lists;
  }
  const { key, className, items, start, end } = node;
  if (end - start <= PAGE) {
    return items
      .slice(start, end)
      .map((element, index) => ({ kind: "element", key: `${key}/${index}`, className, element }));
  }
  let span = PAGE;
  while (span * PAGE < end - start) span *= PAGE;
  return Array.from({ length: Math.ceil((end - start) / span) }, (_, index) => {
    const first = start + index * span;
    return { ...node, kind: "page", key: `${key}/${index}`, start: first, end: Math.min(first + span, end) };
  });
}

export function hasChildren(node: TreeNode): boolean {
  return node.kind !== "element" || listsOf(node.element, node.key, CONTAINMENT[node.className]).length > 0;
}

function leadsTo(from: ClassName, wanted: ClassName): boolean {
  return from === wanted || CONTAINMENT[from].some(({ target }) => leadsTo(target, wanted));
}

/** The nodes from a root down to the first element of a class, or to the one with that id. Empty if there is none. */
export function pathTo(nodes: readonly TreeNode[], className: ClassName, id?: string): TreeNode[] {
  for (const node of nodes) {
    if (!leadsTo(node.className, className)) continue;
    if (node.kind === "element" && node.className === className) {
      if (id === undefined || node.element.id === id) return [node];
      continue;
    }
    const path = pathTo(childrenOf(node), className, id);
    if (path.length > 0) return [node, ...path];
  }
  return [];
}

/** More rows than this are slow to draw. */
const MOST_REVEALED = 2000;

/** The keys to open so that a class's elements show. Where they are too many, each thread shows its first ones. */
export function keysRevealing(model: Model, wanted: ClassName): string[] {
  const isMany = elementsOf(model)[wanted].length > MOST_REVEALED;
  const share = isMany ? Math.ceil(MOST_REVEALED / model.trajectories.length) : MOST_REVEALED;
  const keys: string[] = [];
  let [found, end] = [0, MOST_REVEALED];
  const visit = (node: TreeNode): void => {
    if (node.className === "Trajectory" && wanted !== "Trajectory") end = Math.min(found + share, MOST_REVEALED);
    if (found >= end || !leadsTo(node.className, wanted)) return;
    if (node.kind === "element" && node.className === wanted) {
      found++;
      return;
    }
    const before = found;
    for (const child of childrenOf(node)) visit(child);
    if (found > before) keys.push(node.key);
  };
  for (const root of rootsOf(model)) visit(root);
  return keys;
}

export interface Row {
  readonly node: TreeNode;
  readonly parent?: Row;
  /** From 1, like `position`. */
  readonly level: number;
  readonly position: number;
  readonly siblings: number;
}

/** The rows that show when the nodes with these keys are open. */
export function rowsOf(nodes: readonly TreeNode[], open: ReadonlySet<string>, parent?: Row): Row[] {
  return nodes.flatMap((node, index) => {
    const row = { node, parent, level: (parent?.level ?? 0) + 1, position: index + 1, siblings: nodes.length };
    return open.has(node.key) ? [row, ...rowsOf(childrenOf(node), open, row)] : [row];
  });
}
