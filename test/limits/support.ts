// Runs the command under caps, and makes large inputs cheaply.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect } from "vitest";
import { MIB } from "../../src/base/limits.js";
import { type Files, folderWith, ROOT } from "../support.js";

/** Peak resident memory, and processor time, which other work on the machine changes little. */
export interface Caps {
  readonly mib?: number;
  readonly seconds?: number;
}

/** For a command that waits and so uses no processor time. */
const HUNG_MS = 240_000;

/** Runs in a folder with these files, and checks that no temporary file stays. */
export function capped(args: string[], files: Files | string, { mib = 200, seconds = 5 }: Caps = {}) {
  const temporary = folderWith();
  const node = [`--max-old-space-size=${mib}`, "--require", join(ROOT, "test/limits/meter.cjs")];
  const { status, output } = spawnSync(process.execPath, [...node, join(ROOT, "dist/cli.js"), ...args], {
    cwd: typeof files === "string" ? files : folderWith(files),
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined, TMPDIR: temporary, TEMP: temporary },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
    timeout: HUNG_MS,
    killSignal: "SIGKILL",
  });
  const [, stdout, stderr, used] = output;
  expect(used, `It did not end by itself: ${stderr}`).not.toBe("");
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(used);
  expect.soft(maxRSS / 1024, "peak memory in MiB").toBeLessThan(mib);
  expect.soft((userCPUTime + systemCPUTime) / 1e6, "seconds").toBeLessThan(seconds);
  expect(readdirSync(temporary)).toEqual([]);
  return { code: status, text: stdout + stderr };
}

/** A gzip file of exactly `size` bytes of content. The filling is compressed once, and its member repeated. */
export function gzipOfSize(size: number, start: string, filling: string, end: string) {
  const block = Buffer.alloc(8 * MIB, filling);
  const room = size - Buffer.byteLength(start + end);
  const members = Array(Math.floor(room / block.length)).fill(gzipSync(block));
  return Buffer.concat([gzipSync(start), ...members, gzipSync(block.subarray(0, room % block.length)), gzipSync(end)]);
}

const fields = (...values: [bytes: number, value: number][]) =>
  Buffer.concat(
    values.map(([bytes, value]) => {
      const field = Buffer.alloc(8);
      field.writeBigUInt64LE(BigInt(value));
      return field.subarray(0, bytes);
    }),
  );

const END_RECORD = 22;
const RECORD_START = 46;

/** A zip of one file, with entries for a folder added until it has `count`. So many need the zip64 end records. */
export function withEntries(zip: Buffer, count: number) {
  const offset = zip.readUInt32LE(zip.length - END_RECORD + 16);
  const folder = Buffer.concat([Buffer.alloc(RECORD_START), Buffer.from("d/")]);
  folder.writeUInt32LE(0x02014b50);
  folder.writeUInt16LE("d/".length, 28);
  const body = Buffer.concat([zip.subarray(0, -END_RECORD), Buffer.alloc(folder.length * (count - 1), folder)]);
  // biome-ignore format: one record a line
  return Buffer.concat([
    body,
    fields([4, 0x06064b50], [8, 44], [2, 45], [2, 45], [8, 0], [8, count], [8, count], [8, body.length - offset], [8, offset]),
    fields([4, 0x07064b50], [4, 0], [8, body.length], [4, 1]),
    fields([4, 0x06054b50], [4, 0], [4, 0xffffffff], [4, 0xffffffff], [4, 0xffffffff], [2, 0]),
  ]);
}

/** The zip, with each entry declaring that it expands to `size`. */
export function declaring(zip: Buffer, size: number) {
  const changed = Buffer.from(zip);
  for (let at = zip.indexOf("PK\x01\x02"); at >= 0; at = zip.indexOf("PK\x01\x02", at + 1))
    changed.writeUInt32LE(size, at + 24);
  return changed;
}
