// The server validates both imports and exports, so that the page accepts exactly what `qc --config` does.
import type { QcConfig } from "../../../src/analysis/qc/config.js";
import { request } from "../../shell/client.js";
import { saveFile, withJsonFile } from "../../ui/files.js";
import { configFileOf, type Draft } from "./draft.js";

/** Undefined if no file is chosen. */
export const importConfig = (): Promise<QcConfig | undefined> =>
  withJsonFile((content) => request<QcConfig>("config", content));

export const validate = (draft: Draft): Promise<unknown> => request("config", configFileOf(draft));

export async function exportConfig(draft: Draft): Promise<void> {
  await validate(draft);
  saveFile(new Blob([`${JSON.stringify(configFileOf(draft), null, 2)}\n`]), "qc-config.json");
}
