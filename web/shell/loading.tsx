import type { JSX } from "preact";
import type { Wording } from "../../src/base/languages.js";
import { t } from "../ui/preferences.js";

/** Shows "Loading…", or the error if there is one. */
export function LoadingOrError({ error }: { readonly error?: Wording | string }): JSX.Element {
  if (error === undefined)
    return (
      <p class="muted pending" role="status">
        {t({ en: "Loading…", zh: "加载中…" })}
      </p>
    );
  return (
    <p class="notice bad" role="alert">
      {typeof error === "string" ? error : t(error)}
    </p>
  );
}
