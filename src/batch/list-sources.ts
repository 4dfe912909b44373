import { loadPlugins } from "../plugins/plugins.js";
import { listSources, type SourceInfo } from "../sources/listing.js";
import type { InputOptions } from "./options.js";

type Options = Pick<InputOptions, "plugins">;

/** The agents and formats that trajkit reads. With options it is a promise, since plugins must be imported. */
export function sources(): SourceInfo[];
export function sources(options: Options): Promise<SourceInfo[]>;
export function sources(options?: Options): SourceInfo[] | Promise<SourceInfo[]> {
  return options ? loadPlugins(options.plugins).then((plugins) => listSources(plugins.sources)) : listSources();
}
