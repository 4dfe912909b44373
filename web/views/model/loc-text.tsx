import type { JSX } from "preact";
import { describeLoc, type Loc } from "../../../src/model/values.js";

/** A place in the input. Only the file's name shows, because its folders would crowd out the line. */
export function LocText({ loc }: { readonly loc: Loc }): JSX.Element {
  return (
    <code class="model-loc muted" title={describeLoc(loc)}>
      {describeLoc({ ...loc, file: loc.file.slice(loc.file.lastIndexOf("/") + 1) })}
    </code>
  );
}
