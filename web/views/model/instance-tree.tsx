import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ClassName } from "../../../src/model/metamodel.js";
import { NodeLabel } from "./node-label.js";
import { hasChildren, type Row } from "./nodes.js";

interface Props {
  readonly label: string;
  readonly rows: readonly Row[];
  readonly tasks: ReadonlyMap<string, string>;
  readonly open: ReadonlySet<string>;
  readonly selection?: { readonly key: string; readonly focus: boolean };
  readonly highlighted?: ClassName;
  onSelect(row: Row): void;
  onToggle(row: Row): void;
}

/** A tree with one tab stop, and the keys of the ARIA tree pattern. */
export function InstanceTree(props: Props): JSX.Element {
  const { label, rows, tasks, open, selection, highlighted, onSelect, onToggle } = props;
  const tree = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const item = tree.current?.querySelector<HTMLElement>('[aria-selected="true"]');
    if (!item || !tree.current) return;
    if (selection?.focus) item.focus({ preventScroll: true });
    // A class's first instance goes near the top, so that those after it show too.
    else tree.current.scrollTop = item.offsetTop - 2 * item.offsetHeight;
    item.scrollIntoView({ block: "nearest" });
  }, [selection]);

  const activate = (row: Row): void => {
    onSelect(row);
    if (hasChildren(row.node)) onToggle(row);
  };
  const press = (event: KeyboardEvent, row: Row, index: number): void => {
    const go = (target: Row | undefined): void => target && onSelect(target);
    const isOpen = open.has(row.node.key);
    const actions: Readonly<Record<string, () => unknown>> = {
      ArrowDown: () => go(rows[index + 1]),
      ArrowUp: () => go(rows[index - 1]),
      ArrowRight: () => (isOpen ? go(rows[index + 1]) : activate(row)),
      ArrowLeft: () => (isOpen ? activate(row) : go(row.parent)),
      Home: () => go(rows[0]),
      End: () => go(rows.at(-1)),
      Enter: () => activate(row),
      " ": () => activate(row),
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  };

  const tabStop = selection?.key ?? rows[0]?.node.key;
  return (
    <div class="model-tree" role="tree" aria-label={label} ref={tree}>
      {rows.map((row, index) => (
        <div
          key={row.node.key}
          role="treeitem"
          class={row.node.className === highlighted ? `${row.node.kind} highlighted` : row.node.kind}
          style={{ "--level": row.level }}
          tabIndex={row.node.key === tabStop ? 0 : -1}
          aria-level={row.level}
          aria-posinset={row.position}
          aria-setsize={row.siblings}
          aria-selected={row.node.key === selection?.key}
          aria-expanded={hasChildren(row.node) ? open.has(row.node.key) : undefined}
          onClick={() => activate(row)}
          onKeyDown={(event) => press(event, row, index)}
        >
          <NodeLabel node={row.node} tasks={tasks} />
        </div>
      ))}
    </div>
  );
}
