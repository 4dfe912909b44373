// The name that a value in JSON goes by, which may be what declares it secret.
import { asString, type JsonObject } from "../base/json.js";

const VALUE_KEYS = new Set(["value", "Value", "default", "const", "text"]);
const NAME_KEYS = ["name", "Name", "key", "Key", "field", "selector", "element", "label"];

/** In `{ name: "DB_PASSWORD", value: … }`, in a form's field and in a schema, the name is not the value's own key. */
export function nameOfMember(object: JsonObject, key: string, nameOfObject: string | undefined): string | undefined {
  if (!VALUE_KEYS.has(key)) return key;
  const label = NAME_KEYS.map((each) => asString(object[each])).find(Boolean);
  return label === undefined
    ? nameOfObject
    : label.slice(-96).replace(/(?: (?:field|input|textbox))?["'\]]{0,2}$/i, "");
}

/** In a list of a command's arguments, a flag names what follows it. */
export function nameOfItem(
  list: readonly unknown[],
  index: number,
  nameOfList: string | undefined,
): string | undefined {
  const before = asString(list[index - 1]);
  return before !== undefined && /^--[\w-]{1,64}$/.test(before) ? before : nameOfList;
}
