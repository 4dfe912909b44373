import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Model } from "../../../src/model/document.js";
import type { ClassName } from "../../../src/model/metamodel.js";
import type { Place } from "../../shell/route.js";
import { t } from "../../ui/preferences.js";
import { ClassTree } from "./class-tree.js";
import { ElementFields } from "./element-fields.js";
import { InstanceTree } from "./instance-tree.js";
import { childrenOf, hasChildren, pathTo, type Row, rootsOf, rowsOf } from "./nodes.js";

/** The metamodel beside its instances. */
export function Explorer({ model, place }: { readonly model: Model; readonly place: Place }): JSX.Element {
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
    // A message has only a few parts, so all the messages on the first part's page are opened too.
    const [page, owner] = path.slice(-2);
    const neighbours = id === undefined && page && owner?.kind === "element" ? childrenOf(page) : [];
    setOpen(new Set([...open, ...[...path, ...neighbours].filter(hasChildren).map((node) => node.key)]));
    select(key === undefined ? undefined : { key, focus: id !== undefined });
  };
  const highlight = (className: ClassName): void => {
    setHighlighted(className === highlighted ? undefined : className);
    if (className !== highlighted) reveal(className);
  };

  const title = t({ en: "Instances", zh: "实例" });
  return (
    <div class="model-explorer">
      <ClassTree model={model} highlighted={highlighted} onChoose={highlight} />
      <section class="card model-instances" aria-label={title}>
        <header class="row">
          <h2 class="grow">{title}</h2>
          <span class="muted model-note">
            {t({ en: "Text is shown here as ⟨length·fingerprint⟩.", zh: "此处的正文一律显示为 ⟨长度·指纹⟩。" })}
          </span>
        </header>
        <InstanceTree
          label={title}
          rows={rows}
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
