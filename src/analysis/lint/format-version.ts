import { UsageError } from "../../base/errors.js";

/** Of the configuration, tools.json and the baseline. */
export const FORMAT_VERSION = 1;

/** TraceLint's configuration and tools.json state no version, and have the first. */
export function checkVersion(key: string, version: unknown = FORMAT_VERSION): void {
  if (version !== FORMAT_VERSION)
    throw new UsageError(`${key} must be ${FORMAT_VERSION}. A later format needs a later trajkit.`);
}
