import type { InputOptions } from "../../engine/options.js";
import { loadPlugins } from "../../plugins/plugins.js";
import { listSources, type SourceInfo } from "../../sources/listing.js";

/** The agents and formats that trajkit reads, with those that plugins add. */
export async function sources({ plugins }: Pick<InputOptions, "plugins"> = {}): Promise<SourceInfo[]> {
  return listSources((await loadPlugins(plugins)).sources);
}
