import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Model } from "../../../src/model/document.js";
import type { ClassName } from "../../../src/model/metamodel.js";
import type { Place } from "../../shell/route.js";
import { t } from "../../ui/preferences.js";
import { ClassTree } from "./class-tree.js";
import { ElementFields } from "./element-fields.js";
import { InstanceTree } from "./instance-tree.js";
import { keysRevealing, pathTo, type Row, rootsOf, rowsOf } from "./nodes.js";

interface Props {
  readonly model: Model;
  readonly place: Place;
  /** The task of each subagent, by the id of its thread. */
  readonly tasks: ReadonlyMap<string, string>;
}

/** The metamodel beside its instances. */
export function Explorer({ model, place, tasks }: Props): JSX.Element {
  const roots = useMemo(() => rootsOf(model), [model]);
  const [open, setOpen] = useState<ReadonlySet<string>>(
    () => new Set(pathTo(roots, "Trajectory").map(({ key }) => key)),
  );
  const rows = useMemo(() => rowsOf(roots, open), [roots, open]);
  // A new object each time, so that choosing the same row again scrolls back to it.
  const [selection, select] = useState<{ key: string; focus: boolean }>();
  const [highlighted, setHighlighted] = useState<ClassName>();
  const selected = rows.find(({ node }) => node.key === selection?.key);

  const toggle = ({ node: { key } }: Row): void =>
    setOpen(new Set(open.has(key) ? [...open].filter((other) => other !== key) : [...open, key]));
  const reveal = (className: ClassName, id?: string): void => {
    const path = pathTo(roots, className, id);
    const key = path.pop()?.key;
    const needed = id === undefined ? keysRevealing(model, className) : path.map((node) => node.key);
    setOpen(new Set([...open, ...needed]));
    select(key === undefined ? undefined : { key, focus: id !== undefined });
  };
  const highlight = (className: ClassName): void => {
    setHighlighted(className === highlighted ? undefined : className);
    if (className !== highlighted) reveal(className);
  };

  const shown = rows.filter(({ node }) => node.kind === "element" && node.className === highlighted).length;
  const title = t({ en: "Instances", zh: "实例" });
  return (
    <div class="model-explorer">
      <ClassTree model={model} highlighted={highlighted} shown={shown} onChoose={highlight} />
      <section class="card model-instances" aria-label={title}>
        <header class="row">
          <h2 class="grow">{title}</h2>
          <span class="muted model-note">
            {t({
              en: "The text of fields is shown here as ⟨length·fingerprint⟩.",
              zh: "此处各字段的正文一律显示为 ⟨长度·指纹⟩。",
            })}
          </span>
        </header>
        <InstanceTree
          label={title}
          rows={rows}
          tasks={tasks}
          open={open}
          selection={selected && selection}
          highlighted={highlighted}
          onSelect={({ node }) => select({ key: node.key, focus: true })}
          onToggle={toggle}
        />
        <ElementFields row={selected} place={place} onFollow={reveal} />
      </section>
    </div>
  );
}
