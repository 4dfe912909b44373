import type { JSX } from "preact";
import { listed } from "../../src/reports/qc-words.js";
import type { Health } from "../../src/server/api.js";
import { currentLanguage, t } from "../ui/preferences.js";
import { useFetched } from "./client.js";

export function PathForm({ onPath }: { onPath(path: string): void }): JSX.Element | null {
  const roots = useFetched<Health>("health").data?.roots ?? [];
  if (roots.length === 0) return null;
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    const typed = String(new FormData(event.target as HTMLFormElement).get("path")).trim();
    // Windows puts quotation marks around a copied path.
    onPath(typed.replace(/^"(.*)"$/, "$1"));
  };
  return (
    <form class="row path-form" onSubmit={submit}>
      <label for="path">{t({ en: "Or read a path", zh: "或读取本机路径" })}</label>
      <input
        id="path"
        name="path"
        class="grow mono"
        list="roots"
        aria-describedby="roots-note"
        defaultValue={roots.length === 1 ? roots[0] : ""}
        required
      />
      <datalist id="roots">
        {roots.map((root) => (
          <option key={root} value={root} />
        ))}
      </datalist>
      <button type="submit">{t({ en: "Read", zh: "读取" })}</button>
      <p id="roots-note" class="muted">
        {t({ en: "In full, or relative to a root: ", zh: "可填完整路径，或相对于根目录的路径。根目录：" })}
        <code>{listed(roots, currentLanguage())}</code>
      </p>
    </form>
  );
}
