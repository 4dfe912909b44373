// The transcript view as one file, which loads nothing and runs only its own script.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { jsonLine } from "../base/json-chunks.js";
import { Markup, markup } from "../base/markup.js";
import { packageFile } from "../base/package-file.js";
import { htmlHead } from "./html-head.js";
import { exportedPage, headingOf } from "./transcript/exported-page.js";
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
  holdsActions: true,
  isFor: "people",
  *chunks({ model }, context) {
    assets ??= [assetOf("standalone.js"), assetOf("standalone.css")];
    const [script, style] = assets;
    const policy = `default-src 'none'; script-src ${script.hash}; style-src ${style.hash}; base-uri 'none'; form-action 'none'`;
    const page = exportedPage(model, context);
    const title = headingOf(page.model);
    yield markup`${htmlHead({ language: "en", title, policy, styles: style.text.source })}
<noscript>This page needs JavaScript. 此页面需要启用 JavaScript。</noscript>
<div id="app"></div>
<script type="application/json" id="data">`.source;
    // With no `<`, nothing in the data can end its element or open a comment.
    for (const chunk of jsonLine(page)) yield chunk.replaceAll("<", "\\u003c");
    yield markup`</script>
<script>${script.text}</script>
</body>
</html>
`.source;
  },
};
