import { useEffect, useState } from "preact/hooks";

/** Whether the page is being printed, from the browser's menu or by `printPage`. */
export function usePrinting(): { printing: boolean; printPage(): void } {
  const [printing, setPrinting] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("beforeprint", () => setPrinting(true), { signal: listening.signal });
    addEventListener("afterprint", () => setPrinting(false), { signal: listening.signal });
    return () => listening.abort();
  }, []);
  // `print` blocks drawing, so it waits until the rows are drawn.
  const printPage = (): void => {
    setPrinting(true);
    setTimeout(print);
  };
  return { printing, printPage };
}
