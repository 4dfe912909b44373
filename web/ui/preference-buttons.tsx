import type { JSX } from "preact";
import { currentLanguage, currentTheme, setLanguage, setTheme, t } from "./preferences.js";

/** The buttons for the other language and the other theme. */
export function PreferenceButtons(): JSX.Element {
  const [chinese, dark] = [currentLanguage() === "zh", currentTheme() === "dark"];
  return (
    <>
      <button
        type="button"
        class="quiet"
        lang={chinese ? "en" : "zh-CN"}
        onClick={() => setLanguage(chinese ? "en" : "zh")}
      >
        {chinese ? "English" : "中文"}
      </button>
      <button type="button" class="quiet" onClick={() => setTheme(dark ? "light" : "dark")}>
        {t(dark ? { en: "Light", zh: "浅色" } : { en: "Dark", zh: "深色" })}
      </button>
    </>
  );
}
