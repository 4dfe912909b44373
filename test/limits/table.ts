// The words for each limit. The manual's table and the trials both take the values from the code.
import { describeBytes, LIMITS } from "../../src/base/limits.js";
import { grouped } from "../../src/base/words.js";

export type Limit = keyof typeof LIMITS;

export const describeLimit = (limit: Limit) =>
  limit.endsWith("Bytes") ? describeBytes(LIMITS[limit]) : grouped(LIMITS[limit]);

// biome-ignore format: one limit a line
export const LIMIT_WORDS: Record<Limit, [what: string, pastIt: string]> = {
  lineBytes: ["A line of JSON Lines", "That line is `damaged`."],
  documentBytes: ["A single JSON document, or a YAML file", "The file is rejected."],
  nesting: ["Levels of nesting in JSON, YAML or TOML", "That line or YAML document is `damaged`. Any other file, or a request, is refused."],
  yamlTokens: ["Tokens in one YAML document; a line `key: value` has 7", "That document is `damaged`. A case or a price list is refused."],
  yamlAliases: ["Repeats of a YAML anchor, counting aliases inside aliases", "That document is `damaged`. A case is refused."],
  settingsBytes: ["A configuration, baseline or tools file", "The command stops."],
  expandedBytes: ["What one zip, gzip or zstd file expands to, unless `--max-expanded` is given", "The file is rejected; a zip, before anything is unpacked."],
  archiveEntries: ["Entries in a zip, with its folders", "The zip is rejected."],
  archiveDepth: ["Zips inside one another", "The inner zip is rejected."],
  archivePathNames: ["Names in the path of a zip's entry", "Deeper names are joined with `_`, and the file is read."],
  snapshotAttempts: ["Attempts to copy a database that keeps changing", "The database is rejected."],
  uploadBytes: ["An upload to `trajkit serve`", "The answer is 413. Use `--root`."],
  uploadFiles: ["Files in an upload", "The answer is 413. Use `--root`."],
  requestBytes: ["A JSON request to `trajkit serve`", "The answer is 413."],
};
