// The language and the theme. They start from the browser's own, and a choice is remembered.
import { useEffect, useState } from "preact/hooks";
import type { Language, Wording } from "../../src/base/languages.js";

type Theme = "light" | "dark";

const listeners = new Set<() => void>();
const root = document.documentElement;

let language: Language = (localStorage.getItem("trajkit.language") ?? navigator.language).startsWith("zh")
  ? "zh"
  : "en";

function apply(): void {
  root.lang = language === "zh" ? "zh-CN" : "en";
  root.dataset.theme = localStorage.getItem("trajkit.theme") ?? "";
  for (const listener of listeners) listener();
}
apply();

export function setLanguage(chosen: Language): void {
  language = chosen;
  localStorage.setItem("trajkit.language", chosen);
  apply();
}

export function currentTheme(): Theme {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  return (root.dataset.theme || system) === "dark" ? "dark" : "light";
}

export function setTheme(chosen: Theme): void {
  localStorage.setItem("trajkit.theme", chosen);
  apply();
}

export function currentLanguage(): Language {
  return language;
}

/** The text in the current language. */
export function t(wording: Wording): string {
  return wording[language];
}

/** The root component calls this, so that the whole page is drawn again when a preference changes. */
export function usePreferences(): void {
  const [, redraw] = useState(0);
  useEffect(() => {
    const listener = (): void => redraw((count) => count + 1);
    listeners.add(listener);
    return () => listeners.delete(listener);
  }, []);
}
