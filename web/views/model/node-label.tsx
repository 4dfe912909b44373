import type { JSX } from "preact";
import { grouped } from "../../../src/base/words.js";
import { CLASSES } from "../../../src/model/metamodel.js";
import { GRADES } from "../../../src/model/values.js";
import { Badge } from "../../ui/badge.js";
import type { ElementNode, TreeNode } from "./nodes.js";

/** What tells an element from its siblings: its names, and the choices that its class declares. */
function traitsOf({ className, element }: ElementNode): string {
  const choices = Object.entries(CLASSES[className].fields).flatMap(([field, { type }]) =>
    type.kind === "choice" && field !== "grade" ? field : [],
  );
  const values = ["id", "name", "label", ...choices, "toolName"].map((field) => element[field]);
  return [...new Set(values.filter(Boolean))].join(" · ");
}

export function NodeLabel({ node }: { readonly node: TreeNode }): JSX.Element {
  if (node.kind === "element") {
    const grade = GRADES.find((known) => known === node.element.grade);
    return (
      <>
        <strong>{node.className}</strong> <span class="muted clip">{traitsOf(node)}</span>
        {grade && <Badge state={grade} />}
      </>
    );
  }
  const { kind, field, start, end } = node;
  return (
    <>
      <span>{field}</span>{" "}
      <span class="muted">{kind === "list" ? grouped(end) : `${grouped(start + 1)}–${grouped(end)}`}</span>
    </>
  );
}
