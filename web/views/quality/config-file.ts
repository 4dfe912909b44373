// The server validates both imports and exports, so that the page accepts exactly what `qc --config` does.

import type { QcConfig } from "../../../src/analysis/qc/config.js";
import { causeOf } from "../../../src/base/errors.js";
import { request } from "../../shell/client.js";
import { chooseFiles } from "../../ui/files.js";
import { t } from "../../ui/preferences.js";
import type { Draft } from "./draft.js";

/** Undefined if no file is chosen. */
export async function importConfig(): Promise<QcConfig | undefined> {
  const [file] = await chooseFiles({ accept: ".json,application/json" });
  if (!file) return undefined;
  try {
    return await request<QcConfig>("config", JSON.parse(await file.text()));
  } catch (fault) {
    const { name } = file;
    const lead =
      fault instanceof SyntaxError
        ? { en: `${name} is not valid JSON: `, zh: `${name} 不是有效的 JSON：` }
        : { en: `${name} was not imported: `, zh: `未能导入 ${name}：` };
    throw new Error(t(lead) + causeOf(fault));
  }
}

export async function exportConfig(draft: Draft): Promise<void> {
  await request("config", draft);
  const href = `data:application/json,${encodeURIComponent(`${JSON.stringify(draft, null, 2)}\n`)}`;
  Object.assign(document.createElement("a"), { href, download: "qc-config.json" }).click();
}
