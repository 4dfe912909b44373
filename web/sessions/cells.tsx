// What the tables and the side list all show of a session.
import type { JSX } from "preact";
import { Badge } from "../ui/badge.js";
import { t } from "../ui/preferences.js";
import type { Entry } from "./entries.js";

/** A long path loses its start, since its end tells files apart. */
export function Path({ entry: { path, name, inspection } }: { readonly entry: Entry }): JSX.Element | null {
  if (path === name) return null;
  return (
    <small class="muted clip path" title={inspection.input}>
      <bdi>{path}</bdi>
    </small>
  );
}

/** A session that was read in full needs no word on it. */
export function Reading({ entry: { inspection } }: { readonly entry: Entry }): JSX.Element {
  return (
    <>
      {inspection.verdict !== "ok" && <Badge state={inspection.verdict} />}{" "}
      {inspection.forced && <Badge state="forced" />}
    </>
  );
}

export function GateResult({ entry: { passed, unchecked } }: { readonly entry: Entry }): JSX.Element {
  const { length } = unchecked;
  return (
    <>
      <Badge state={passed ? "pass" : "fail"} />
      {passed && length > 0 && (
        <small class="muted">{t({ en: `${length} not checked`, zh: `${length} 项未能检查` })}</small>
      )}
    </>
  );
}
