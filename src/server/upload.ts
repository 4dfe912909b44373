// Streams an upload into its job's folder.
import { once } from "node:events";
import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import type { IncomingHttpHeaders } from "node:http";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import busboy from "busboy";
import { mapValues } from "../base/collections.js";
import { errorCode, UsageError, wordedCause } from "../base/errors.js";
import { describeBytes, LIMITS } from "../base/limits.js";
import { grouped } from "../base/words.js";
import { safeFileName } from "../output/file-name.js";
import { HttpError } from "./failure.js";
import { PRIVATE } from "./folders.js";
import type { JobInput } from "./job.js";

type UploadLimits = Readonly<Record<"uploadBytes" | "uploadFiles", number>>;

function tooLarge(en: string, zh = en): HttpError {
  return new HttpError(413, {
    en: `The upload is past the limit of ${en}. Split it, or start trajkit serve with --root and give its path.`,
    zh: `上传内容超过了上限（${zh}）。请分批上传，或用 --root 启动 trajkit serve 后填入路径。`,
  });
}

export function checkUploadSize(bytes: number, { uploadBytes }: UploadLimits = LIMITS): void {
  if (bytes > uploadBytes) throw tooLarge(describeBytes(uploadBytes));
}

/** A relative path with no step that leads upwards. */
function safeName(given: string): string {
  const steps = given.split(/[/\\]/).filter((step) => !/^\.{0,2}$/.test(step));
  if (steps.length === 0)
    throw new UsageError({
      en: "An uploaded file has no name. Give each its relative path.",
      zh: "上传的文件没有名称。请为每个文件提供相对路径。",
    });
  return steps.map((step) => safeFileName(step)).join("/");
}

/** Writing is synchronous, so that the network never gets ahead of the disk. */
class UploadFolder {
  readonly #folder: string;
  readonly #names: string[] = [];

  constructor(
    jobFolder: string,
    readonly limits: UploadLimits,
  ) {
    this.#folder = join(jobFolder, "upload");
  }

  async save(name: string, chunks: AsyncIterable<Buffer>): Promise<void> {
    const descriptor = this.#open(name);
    try {
      for await (const chunk of chunks) writeFileSync(descriptor, chunk);
    } finally {
      closeSync(descriptor);
    }
  }

  #open(given: string): number {
    const name = safeName(given);
    const most = this.limits.uploadFiles;
    if (this.#names.push(name) > most) throw tooLarge(`${grouped(most)} files`, `${grouped(most)} 个文件`);
    const path = join(this.#folder, name);
    try {
      mkdirSync(dirname(path), { recursive: true, mode: PRIVATE });
      return openSync(path, "wx", 0o600);
    } catch (error) {
      const taken = ["EEXIST", "ENOTDIR", "EISDIR"].includes(errorCode(error) ?? "");
      const { en, zh } = taken
        ? { en: "another file in the upload has that name", zh: "上传内容中已有同名文件" }
        : mapValues(wordedCause(error), (cause) => cause.replaceAll(this.#folder, ""));
      throw new UsageError({
        en: `Cannot save ${name}: ${en}. Rename it, or upload a zip.`,
        zh: `无法保存 ${name}：${zh}。请重命名，或打包成 zip 上传。`,
      });
    }
  }

  /** A lone file is named, as on the command line, so that it is never skipped. */
  toInput(): JobInput {
    const [first, second] = this.#names;
    if (first === undefined) throw new UsageError({ en: "The upload holds no file.", zh: "上传内容里没有文件。" });
    const tops = [...new Set(this.#names.map((name) => name.split("/", 1)[0]))];
    const name = second === undefined ? first : `${tops[0]}${tops.length > 1 ? ` +${tops.length - 1}` : ""}`;
    const path = second === undefined && !first.includes("/") ? `./${first}` : ".";
    return { name, path, cwd: this.#folder, within: [this.#folder], showsContent: true };
  }
}

/** A refusal leaves the request open, so that it can still be answered. */
async function* chunksUnder(limits: UploadLimits, body: Readable): AsyncGenerator<Buffer, void> {
  let bytes = 0;
  for await (const chunk of body.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    checkUploadSize(bytes, limits);
    yield chunk;
  }
}

export async function receiveFile(
  body: Readable,
  name: string,
  folder: string,
  limits: UploadLimits = LIMITS,
): Promise<JobInput> {
  const upload = new UploadFolder(folder, limits);
  await upload.save(name, chunksUnder(limits, body));
  return upload.toInput();
}

function malformed(error: unknown): UsageError {
  const { en, zh } = wordedCause(error);
  return new UsageError({
    en: `The upload is not valid multipart data (${en}). Send it again.`,
    zh: `上传内容不是有效的 multipart 数据（${zh}）。请重新上传。`,
  });
}

function formParser(headers: IncomingHttpHeaders): busboy.Busboy {
  try {
    return busboy({ headers, preservePath: true, defParamCharset: "utf8", limits: { fieldSize: LIMITS.requestBytes } });
  } catch (error) {
    throw malformed(error);
  }
}

/** `settings` is the text of the field of that name. */
export async function receiveForm(
  body: Readable,
  headers: IncomingHttpHeaders,
  folder: string,
  limits: UploadLimits = LIMITS,
): Promise<JobInput & { readonly settings?: string }> {
  const parser = formParser(headers);
  const upload = new UploadFolder(folder, limits);
  let saved = Promise.resolve();
  let settings: string | undefined;
  parser.on("field", (name, value) => {
    if (name === "settings") settings = value;
  });
  try {
    await new Promise<void>((resolve, reject) => {
      parser.on("file", (_, file, { filename = "" }) => {
        // The parser reports the same fault.
        file.on("error", () => undefined);
        saved = saved.then(() => upload.save(filename, file));
        saved.catch(reject);
      });
      parser.on("error", (error) => reject(malformed(error))).on("finish", resolve);
      const feed = async (): Promise<void> => {
        for await (const chunk of chunksUnder(limits, body)) if (!parser.write(chunk)) await once(parser, "drain");
        parser.end();
      };
      feed().catch(reject);
    });
    await saved;
    return { ...upload.toInput(), settings };
  } finally {
    parser.destroy();
    // Nothing may be written once the caller has removed the folder.
    await saved.catch(() => undefined);
  }
}
