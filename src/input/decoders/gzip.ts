import { causeOf } from "../../base/errors.js";
import { load } from "../../base/load.js";
import { BrokenStreamError, ChecksumError } from "./errors.js";

/** Input goes in pieces this small, because each byte can expand to a thousand. */
const PIECE_SIZE = 4096;

/** Any other fault lies inside a member, whose data may have been wrong long before it showed. */
const BREAKS_OFF = /unexpected end of file|incorrect header check/;

export function* gunzip(chunks: Iterable<Buffer>): Generator<Buffer, void> {
  const stream = new (load<typeof import("minizlib")>("minizlib").Gunzip)({});
  const output: Buffer[] = [];
  let failure: unknown;
  stream.on("data", (bytes) => output.push(Buffer.from(bytes)));
  stream.on("error", (error) => {
    failure ??= error;
  });
  function* drain(): Generator<Buffer, void> {
    yield* output.splice(0);
    if (failure) throw BREAKS_OFF.test(causeOf(failure)) ? new BrokenStreamError() : new ChecksumError();
  }
  for (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += PIECE_SIZE) {
      stream.write(chunk.subarray(start, start + PIECE_SIZE));
      yield* drain();
    }
  }
  stream.end();
  yield* drain();
}
