import type { JSX } from "preact";
import { asArray } from "../../../src/base/json.js";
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

/** The threads that an element is, starts or works on. */
function threadsOf({ className, element }: ElementNode): readonly unknown[] {
  if (className === "Trajectory") return [element.id];
  return className === "SubagentLink" ? [element.child] : asArray(className === "Agent" && element.trajectories);
}

interface Props {
  readonly node: TreeNode;
  readonly tasks: ReadonlyMap<string, string>;
}

export function NodeLabel({ node, tasks }: Props): JSX.Element {
  if (node.kind === "element") {
    const grade = GRADES.find((known) => known === node.element.grade);
    const task = threadsOf(node)
      .flatMap((id) => tasks.get(String(id)) ?? [])
      .join(" · ");
    return (
      <>
        <strong>{node.className}</strong>{" "}
        <span class="clip">
          {task && `${task} `}
          <span class="muted">{traitsOf(node)}</span>
        </span>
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
