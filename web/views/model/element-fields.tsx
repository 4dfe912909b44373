import type { JSX } from "preact";
import { stringifyJson } from "../../../src/base/long-integers.js";
import { shortened } from "../../../src/base/words.js";
import { type Field, itemType } from "../../../src/model/fields.js";
import { CLASSES, type ClassName, isClassName } from "../../../src/model/metamodel.js";
import { describeLoc, type Loc } from "../../../src/model/values.js";
import { hrefOf, type Place } from "../../shell/route.js";
import { t } from "../../ui/preferences.js";
import { CONTAINMENT, type Row } from "./nodes.js";

const LONGEST_VALUE = 5000;

interface FollowProps {
  onFollow(className: ClassName, id: string): void;
}

function Value({
  field,
  value,
  onFollow,
}: FollowProps & { readonly field: Field; readonly value: unknown }): JSX.Element {
  const type = itemType(field.type);
  const target = type.kind === "reference" ? type.target : "";
  if (!isClassName(target))
    return <>{shortened(typeof value === "string" ? value : stringifyJson(value, 2), LONGEST_VALUE)}</>;
  return (
    <>
      {[value].flat().map((id) => (
        <button type="button" key={id} onClick={() => onFollow(target, String(id))}>
          {String(id)}
        </button>
      ))}
    </>
  );
}

function messageIdOf(row: Row | undefined): string | undefined {
  if (!row) return undefined;
  const { node, parent } = row;
  return node.kind === "element" && node.className === "Message" ? String(node.element.id) : messageIdOf(parent);
}

/** The selected element's place in the input, and its fields other than those that the tree shows. */
export function ElementFields({
  row,
  place,
  onFollow,
}: FollowProps & { readonly row?: Row; readonly place: Place }): JSX.Element {
  const label = t({ en: "Selected element", zh: "选中的元素" });
  if (row?.node.kind !== "element")
    return (
      <section class="model-fields muted" aria-label={label}>
        {t({
          en: "Select an element to see its fields and where it came from.",
          zh: "选中一个元素，查看它的字段和出处。",
        })}
      </section>
    );
  const { className, element, key } = row.node;
  const message = messageIdOf(row);
  const shownElsewhere = ["loc", ...CONTAINMENT[className].map(({ field }) => field)];
  const fields = Object.entries<Field>(CLASSES[className].fields).filter(
    ([name]) => element[name] !== undefined && !shownElsewhere.includes(name),
  );
  return (
    <section class="model-fields stack" aria-label={label} key={key}>
      <header class="row">
        <h3 class="grow">{className}</h3>
        {message && (
          <a href={hrefOf({ ...place, view: "transcript", message })}>
            {t({ en: "Show in the transcript", zh: "在对话中查看" })}
          </a>
        )}
      </header>
      <dl>
        <dt>{t({ en: "Location", zh: "出处" })}</dt>
        <dd>{describeLoc(element.loc as Loc)}</dd>
        {fields.map(([name, field]) => [
          <dt key={name} title={field.about}>
            {name}
          </dt>,
          <dd key={`${name} value`}>
            <Value field={field} value={element[name]} onFollow={onFollow} />
          </dd>,
        ])}
      </dl>
    </section>
  );
}
