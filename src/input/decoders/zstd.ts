// The frames of zstd (RFC 8878). Node 20 has no zstd, and fzstd neither tests a checksum nor bounds a window.
import { UnreadableFileError } from "../../base/errors.js";
import { describeBytes, LIMITS } from "../../base/limits.js";
import { ByteReader } from "./byte-reader.js";
import { BrokenStreamError, ChecksumError } from "./errors.js";
import { Xxh64 } from "./xxh64.js";
import { BlockDecoder, LARGEST_BLOCK } from "./zstd-blocks.js";

const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
const SMALLEST_WINDOW_LOG = 10;

interface Header {
  readonly window: number;
  readonly contentSize: number | undefined;
  readonly hasChecksum: boolean;
}

interface Block {
  /** With its header. */
  readonly bytes: Buffer;
  readonly isLast: boolean;
}

const numberIn = (bytes: Buffer): number => bytes.reduceRight((number, byte) => number * 256 + byte, 0);

function headerIn(input: ByteReader): Header {
  const flags = input.byte();
  const isSingleSegment = (flags & 0x20) !== 0;
  const descriptor = isSingleSegment ? undefined : input.byte();
  if (numberIn(input.take([0, 1, 2, 4][flags & 3] ?? 0)) !== 0)
    throw new UnreadableFileError({
      en: "it was compressed with a zstd dictionary. Unpack it with `zstd -d -D`",
      zh: "压缩时使用了 zstd 字典。请用 `zstd -d -D` 解压",
    });
  const sizeBytes = flags >> 6 > 0 ? 2 ** (flags >> 6) : Number(isSingleSegment);
  const contentSize = sizeBytes > 0 ? numberIn(input.take(sizeBytes)) + (sizeBytes === 2 ? 256 : 0) : undefined;
  const declared =
    descriptor === undefined ? Infinity : 2 ** (SMALLEST_WINDOW_LOG + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  return { window: Math.min(declared, contentSize ?? Infinity), contentSize, hasChecksum: (flags & 4) !== 0 };
}

function blockIn(input: ByteReader): Block {
  const header = input.take(3);
  const fields = numberIn(header);
  const repeatsOneByte = (fields & 6) === 2;
  if (fields >> 3 > LARGEST_BLOCK) throw new BrokenStreamError();
  return { bytes: Buffer.concat([header, input.take(repeatsOneByte ? 1 : fields >> 3)]), isLast: (fields & 1) === 1 };
}

function refuseWindow(bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new UnreadableFileError({
    en: `its zstd window is larger than the limit of ${describeBytes(limit)}. Unpack it with \`zstd -d --long=31\``,
    zh: `其 zstd 窗口超过 ${describeBytes(limit)} 的上限。请用 \`zstd -d --long=31\` 解压`,
  });
}

function* frameIn(input: ByteReader): Generator<Buffer, void> {
  const { window, contentSize, hasChecksum } = headerIn(input);
  refuseWindow(window, LIMITS.zstdWindowBytes);
  const decoder = new BlockDecoder(window);
  const hash = hasChecksum ? new Xxh64() : undefined;
  let size = 0;
  for (let block: Block | undefined; !block?.isLast; ) {
    block = blockIn(input);
    const bytes = decoder.decode(block.bytes, block.isLast);
    hash?.update(bytes);
    size += bytes.length;
    refuseWindow(Math.min(window, contentSize ?? size), LIMITS.zstdReachBytes);
    yield bytes;
  }
  const fitsChecksum = !hash || numberIn(input.take(4)) === Number(BigInt.asUintN(32, hash.digest()));
  if (!fitsChecksum || size !== (contentSize ?? size)) throw new ChecksumError();
}

export function* unzstd(chunks: Iterable<Buffer>): Generator<Buffer, void> {
  const input = new ByteReader(chunks);
  while (!input.ended) {
    const magic = numberIn(input.take(4));
    if (magic === FRAME_MAGIC) yield* frameIn(input);
    else if (magic >>> 4 === SKIPPABLE_MAGIC) input.skip(numberIn(input.take(4)));
    else throw new BrokenStreamError();
  }
}
