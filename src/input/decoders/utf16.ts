import { errorCode } from "../../base/errors.js";
import { BrokenStreamError } from "./errors.js";

/** As UTF-8, and without the byte order mark. Half a character is damage, and never becomes U+FFFD. */
export function* fromUtf16(chunks: Iterable<Buffer>, encoding: "utf-16le" | "utf-16be"): Generator<Buffer, void> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    for (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
    decoder.decode();
  } catch (error) {
    throw errorCode(error) === "ERR_ENCODING_INVALID_ENCODED_DATA" ? new BrokenStreamError() : error;
  }
}
