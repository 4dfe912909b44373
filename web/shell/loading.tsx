import type { JSX } from "preact";
import { t } from "../ui/preferences.js";

/** Shows "Loading…", or the error if there is one. */
export function LoadingOrError({ error }: { readonly error?: string }): JSX.Element {
  if (error === undefined)
    return (
      <p class="muted pending" role="status">
        {t({ en: "Loading…", zh: "加载中…" })}
      </p>
    );
  return (
    <p class="notice bad" role="alert">
      {error}
    </p>
  );
}
