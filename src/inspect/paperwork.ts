// The manifests, indexes and checksums that come with a delivery. Both the name and the content must say so.
import { MIB } from "../base/limits.js";
import { prefixOf } from "../input/bytes.js";
import type { InputFile } from "../input/file.js";
import type { Head } from "../input/head.js";

/** A larger file is not looked through, and so is not skipped. */
const MOST_BYTES = 32 * MIB;

/** The last word of a name says what the file is, and a date or a version may follow it. */
const NAME =
  /((^|[-_. ])(manifest|meta(data)?|index|inventory|file_?list|tools|schemas?|summary|stat(istic)?s|infos?|config|checksums?|hashes)|^(delivery|files|package)|清单|索引|目录|元数据|说明|统计|校验和?)([-_. (]{0,2}v?\d{1,14}\)?){0,4}\.(jsonl?|ya?ml|toml)$/i;
const CHECKSUMS_NAME = /sums?\b|sha-?\d|md5|hash|manifest|校验/i;
const CHECKSUM = /^([0-9a-f]{32,128}[ \t]+\*?\S.*|\w{2,10} ?\(.{1,1024}\) ?= ?[0-9a-f]{32,128})$/i;

// biome-ignore format: one sign a line
const SIGNS_OF_LOG = [
  /\b(role|from|speaker|author|type)["']?\s{0,8}[:=]\s{0,8}["']?(user|assistant|human|gpt|ai)\b/i,
  /"(messages|steps|trajectory|history|events|turns|spans|tool_calls)"\s{0,8}:\s{0,8}\[\s{0,64}\{/,
  /"(response|completion|observation|reasoning|thought|assistant)"\s{0,8}:\s{0,8}"/,
];

export function isPaperwork(file: InputFile, container: Head["container"] | undefined): boolean {
  const { baseName } = file;
  const isData = /\.jsonl?$/i.test(baseName) ? container === "document" || container === "lines" : container === "text";
  const [isNamed, mayListSums] = [isData && NAME.test(baseName), container === "text" && CHECKSUMS_NAME.test(baseName)];
  if (!isNamed && !mayListSums) return false;
  const bytes = prefixOf(file, MOST_BYTES);
  if (bytes.length >= MOST_BYTES) return false;
  const text = new TextDecoder().decode(bytes);
  if (isNamed) return !SIGNS_OF_LOG.some((sign) => sign.test(text));
  return text.split("\n").every((line) => /^\s*(#|$)/.test(line) || CHECKSUM.test(line.trim()));
}
