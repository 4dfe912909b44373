// Whatever prints the quality view, be it the button or the browser's menu, prints the report for the supplier.
import { useLayoutEffect } from "preact/hooks";
import { parseReport } from "../../ui/embedded-report.js";

/** Puts the report in place of the page, and gives the way back. */
function showInstead(html: string): () => void {
  const { title, sheet, body } = parseReport(html);
  const [own, adopted, sheets] = [document.title, [...document.adoptedStyleSheets], [...document.styleSheets]];
  const [app, view] = [document.getElementById("app") as HTMLElement, document.querySelector(".view")];
  const top = view?.scrollTop ?? 0;
  const showReport = (shown: boolean): void => {
    for (const each of sheets) each.disabled = shown;
    document.adoptedStyleSheets = shown ? [sheet] : adopted;
    // The browser names the PDF after it.
    document.title = shown ? title : own;
    app.hidden = shown;
  };
  showReport(true);
  document.body.append(body);
  return () => {
    body.remove();
    showReport(false);
    view?.scrollTo({ top });
  };
}

/** The report has to be at hand, since the browser does not wait once printing has begun. */
export function usePrintedReport(html: string | undefined): void {
  useLayoutEffect(() => {
    if (html === undefined) return undefined;
    let restore: (() => void) | undefined;
    const before = (): void => {
      restore ??= showInstead(html);
    };
    const after = (): void => {
      restore?.();
      restore = undefined;
    };
    const listening = new AbortController();
    addEventListener("beforeprint", before, { signal: listening.signal });
    addEventListener("afterprint", after, { signal: listening.signal });
    return () => {
      listening.abort();
      after();
    };
  }, [html]);
}
