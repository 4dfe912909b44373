import type { JSX } from "preact";
import type { ViewProps } from "../../shell/view.js";

export function ExportMenu(
  _props: ViewProps & { readonly positions: readonly number[]; readonly scope: "session" | "selected" | "filtered" },
): JSX.Element | null {
  return null;
}
