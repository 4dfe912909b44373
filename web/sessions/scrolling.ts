import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";

/**
 * The browser restores only the window's scrolling, so a view keeps its own in the history's entry. On a first visit,
 * it shows the element that fits `target`.
 */
export function useKeptScrolling(inside: RefObject<HTMLElement | null>, target?: string): void {
  useLayoutEffect(() => {
    const view = inside.current?.closest(".view");
    if (!view) return undefined;
    const kept: unknown = history.state?.scrollTop;
    if (typeof kept === "number") view.scrollTop = kept;
    else if (target) view.querySelector(target)?.scrollIntoView({ block: "center" });
    const keep = (): void => history.replaceState({ scrollTop: view.scrollTop }, "");
    const listening = new AbortController();
    for (const event of ["scrollend", "click"]) view.addEventListener(event, keep, { signal: listening.signal });
    return () => listening.abort();
  }, []);
}
