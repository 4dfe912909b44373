// The settings that the server keeps for this user.
import { wordedCause } from "../../../src/base/errors.js";
import { tryJson } from "../../../src/base/json.js";
import { type Wording, wordingOf } from "../../../src/base/languages.js";
import type { SavedSettings, UserSettings } from "../../../src/server/api.js";
import { request } from "../../shell/client.js";
import { type Draft, savedDraft, userSettingsOf } from "./draft.js";

/** Where release 0.1.0 kept the configuration. */
const IN_BROWSER = "trajkit.quality";

export interface Loaded {
  readonly draft: Draft;
  /** Why the file cannot be used. The draft is then the default. */
  readonly damage?: Wording;
  /** Why what the browser kept was not carried over. */
  readonly refusal?: Wording;
}

let last: Promise<unknown> = Promise.resolve();

/** One request at a time, so that the latest change is the one that stays. */
function inTurn(...asked: Parameters<typeof request>): Promise<SavedSettings> {
  const answer = last.then(() => request<SavedSettings>(...asked));
  last = answer.catch(() => undefined);
  return answer;
}

const put = (settings: UserSettings, replace = false): Promise<SavedSettings> =>
  inTurn(replace ? "settings?replace" : "settings", settings, "PUT");

export const saveDraft = (draft: Draft, replace?: boolean): Promise<unknown> => put(userSettingsOf(draft), replace);

export async function loadDraft(): Promise<Loaded> {
  const saved = await inTurn("settings");
  if (saved.error !== undefined) return { draft: savedDraft(), damage: wordingOf(saved, "error") };
  const config = saved.settings ? undefined : tryJson(localStorage.getItem(IN_BROWSER) ?? "");
  try {
    const { settings } = config === undefined ? saved : await put({ config });
    localStorage.removeItem(IN_BROWSER);
    return { draft: savedDraft(settings) };
  } catch (fault) {
    const { en, zh } = wordedCause(fault);
    const refusal = {
      en: `The settings that this browser kept were not carried over: ${en}`,
      zh: `未能沿用此浏览器里保存的设置：${zh}`,
    };
    return { draft: savedDraft(), refusal };
  }
}
