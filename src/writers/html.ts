// The transcript view as one file, which loads nothing and runs only its own script.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { catalogueWith, checkTitlesOf } from "../analysis/qc/catalogue.js";
import { jsonLine } from "../base/json-chunks.js";
import { Markup, markup } from "../base/markup.js";
import { packageFile } from "../base/package-file.js";
import { htmlHead } from "./html-head.js";
import type { FileWriter } from "./writer.js";

interface Asset {
  readonly text: Markup;
  /** What allows it in a content security policy. */
  readonly hash: string;
}

function assetOf(name: string): Asset {
  const text = readFileSync(packageFile("dist", "web", name), "utf8");
  return { text: new Markup(text), hash: `'sha256-${createHash("sha256").update(text).digest("base64")}'` };
}

let assets: readonly [script: Asset, style: Asset] | undefined;

export const htmlWriter: FileWriter = {
  id: "html",
  about: "a page to read and search, with the findings in place, in one file that works offline",
  layout: "file",
  suffix: ".html",
  holdsFindings: true,
  isFor: "people",
  *chunks({ model }, { addedChecks = [] }) {
    assets ??= [assetOf("standalone.js"), assetOf("standalone.css")];
    const [script, style] = assets;
    const policy = `default-src 'none'; script-src ${script.hash}; style-src ${style.hash}; base-uri 'none'; form-action 'none'`;
    const title = model.sessions[0]?.title?.trim() || model.provenance.input;
    yield markup`${htmlHead({ language: "en", title, policy, styles: style.text.source })}
<noscript>This page needs JavaScript.</noscript>
<div id="app"></div>
<script type="application/json" id="data">`.source;
    const checkTitles = checkTitlesOf(catalogueWith(addedChecks));
    // With no `<`, nothing in the data can end its element or open a comment.
    for (const chunk of jsonLine({ model, checkTitles })) yield chunk.replaceAll("<", "\\u003c");
    yield markup`</script>
<script>${script.text}</script>
</body>
</html>
`.source;
  },
};
