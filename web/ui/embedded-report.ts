// One of the server's HTML reports, inside the page. Its markup is trajkit's own, with all of the input's text escaped.

export interface EmbeddedReport {
  readonly title: string;
  readonly sheet: CSSStyleSheet;
  readonly body: HTMLElement;
}

/** The page's policy forbids styles in markup, and allows those that its script sets. */
export function parseReport(html: string): EmbeddedReport {
  const bodyStart = html.indexOf("<body>");
  const partOf = (tag: string): string =>
    new RegExp(`<${tag}>(.*?)</${tag}>`, "s").exec(html.slice(0, bodyStart))?.[1] ?? "";
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(partOf("style"));
  const body = document.createElement("div");
  body.innerHTML = html.slice(bodyStart).replaceAll(' style="', ' data-style="');
  for (const element of body.querySelectorAll<HTMLElement>("[data-style]"))
    element.style.cssText = element.dataset.style ?? "";
  const title = Object.assign(document.createElement("title"), { innerHTML: partOf("title") }).text;
  return { title, sheet, body };
}
