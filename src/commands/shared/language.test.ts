import { expect, test } from "vitest";
import { userLocale } from "../../base/locale.js";
import { localLanguage } from "./language.js";

test.each([
  [{ LANG: "zh_CN.UTF-8" }, "en-US", "zh"],
  [{ LANG: "zh_CN.UTF-8", LC_ALL: "C" }, "zh-CN", "en"],
  [{ LANG: "en_GB.UTF-8", LC_MESSAGES: "zh_TW", LC_ALL: "" }, "en-US", "zh"],
  [{}, "zh-Hans-CN", "zh"],
  [{}, "de-DE", "en"],
])("%j on a system set to %s gives %s", (env, system, language) => {
  expect(localLanguage(userLocale(env, () => system))).toBe(language);
});
