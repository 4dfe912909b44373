// The notices that must travel with a bundle.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

function noticeOf(folder) {
  const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} has no licence file, so it cannot be bundled.`);
  // A page's policy holds the hash of its script, and a browser would change CRLF before hashing it.
  return `${name} ${version}\n\n${readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim()}`;
}

/** A comment with the licence of each package that one of these files lies in. */
export function licencesOf(files) {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file) ?? []));
  return `/*! This script holds these libraries:\n\n${[...folders].sort().map(noticeOf).join("\n\n----\n\n")}\n*/\n`;
}
