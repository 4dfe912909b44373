import type { JSX } from "preact";
import { t } from "../ui/preferences.js";

interface PagerProps {
  /** Counted from 1. */
  readonly page: number;
  readonly pages: number;
  onTurn(page: number): void;
}

export function Pager({ page, pages, onTurn }: PagerProps): JSX.Element | null {
  if (pages < 2) return null;
  const button = (to: number, words: string): JSX.Element => (
    <button type="button" disabled={to === page || to < 1 || to > pages} onClick={() => onTurn(to)}>
      {words}
    </button>
  );
  return (
    <nav class="row pager no-print" aria-label={t({ en: "Pages", zh: "分页" })}>
      {pages > 2 && button(1, t({ en: "First", zh: "首页" }))}
      {button(page - 1, t({ en: "Previous", zh: "上一页" }))}
      {t({ en: `Page ${page} of ${pages}`, zh: `第 ${page} 页，共 ${pages} 页` })}
      {button(page + 1, t({ en: "Next", zh: "下一页" }))}
      {pages > 2 && button(pages, t({ en: "Last", zh: "末页" }))}
    </nav>
  );
}
