import { readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { filesUnder, folderWith } from "../../test/support.js";
import { receiveFile, receiveForm } from "./upload.js";

const HEADERS = { "content-type": "multipart/form-data; boundary=cut" };
const LIMITS = { uploadBytes: 1000, uploadFiles: 3 };
const part = (name: string, text = "x") =>
  `--cut\r\nContent-Disposition: form-data; name="file"; filename="${name}"\r\n\r\n${text}\r\n`;
const form = (...parts: string[]) => `${parts.join("")}--cut--\r\n`;
const body = (text: string) => Readable.from([Buffer.from(text)]);

test.each([
  ["轨迹/会话.jsonl", "轨迹/会话.jsonl"],
  ["../../a.json", "a.json"],
  ["/b/./../c.json", "b/c.json"],
  ["..\\up\\d.json", "up/d.json"],
])("saves %s inside the job's folder", async (given, saved) => {
  const top = folderWith();
  await receiveForm(body(form(part(given))), HEADERS, join(top, "jobs/job"));
  expect(filesUnder(top).map((path) => relative(top, path).replaceAll(sep, "/"))).toEqual([`jobs/job/upload/${saved}`]);
});

test("saves each file whole, wherever the chunks end", async () => {
  const [folder, large] = [folderWith(), "0123456789".repeat(30_000)];
  const chunks = form(part("r/a", large), part("r/b", ""), part("r/c", "end")).match(/.{1,7001}/gs) ?? [];
  const { name } = await receiveForm(Readable.from(chunks.map((chunk) => Buffer.from(chunk))), HEADERS, folder);
  expect([name, ...filesUnder(folder).map((path) => readFileSync(path, "utf8"))]).toEqual(["r", large, "", "end"]);
});

test.each([
  [form(part("a", "x".repeat(1001))), "past the limit of 1000 bytes"],
  [form(part("a"), part("b"), part("c"), part("d")), "past the limit of 3 files"],
  [form(part("a"), part("a")), "Cannot save a: another file in the upload has that name"],
  [form(part("a"), part("a/b")), "Cannot save a/b: another file in the upload has that name"],
  [form(part("..")), "An uploaded file has no name"],
  [form(), "The upload holds no file"],
  [part("a"), "not valid multipart data (Unexpected end of form)"],
])("refuses a bad form (%#)", async (text, message) => {
  await expect(receiveForm(body(text), HEADERS, folderWith(), LIMITS)).rejects.toThrow(message);
});

test("ends when the sender breaks off", async () => {
  async function* broken() {
    yield Buffer.from(part("a"));
    throw new Error("aborted");
  }
  await expect(receiveForm(Readable.from(broken()), HEADERS, folderWith())).rejects.toThrow("aborted");
});

test("takes a raw body up to the limit, and gives 413 past it", async () => {
  const send = (bytes: number) => receiveFile(body("x".repeat(bytes)), "-", folderWith(), LIMITS);
  expect(await send(1000)).toMatchObject({ name: "-", path: "./-" });
  await expect(send(1001)).rejects.toMatchObject({ status: 413 });
});
