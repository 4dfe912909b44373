import { Markup, markup } from "../base/markup.js";

interface Head {
  /** A BCP 47 tag. It also picks the glyphs of Chinese text. */
  readonly language: string;
  readonly title: string;
  /** The content security policy and the styles are written as they are. Never put input in them. */
  readonly policy: string;
  readonly styles: string;
}

/** The start of a page that stands alone in one file, up to the opening of its body. */
export function htmlHead({ language, title, policy, styles }: Head): Markup {
  return markup`<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="X-DNS-Prefetch-Control" content="off">
<title>${title}</title>
<style>${new Markup(styles)}</style>
</head>
<body>`;
}
