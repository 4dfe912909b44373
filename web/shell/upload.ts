import { WordedError } from "../../src/base/errors.js";
import type { JobState, RunSettings } from "../../src/server/api.js";
import { newJobRoute, refusal, unreachable } from "./client.js";

export interface Upload {
  /** The file's path inside what was dropped, which keeps side files beside their sessions. */
  readonly path: string;
  readonly file: File;
}

async function filesUnder(entry: FileSystemEntry): Promise<Upload[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Upload[][] = [];
  // A folder is listed in pages, and an empty one is the last.
  for (;;) {
    const page = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (page.length === 0) return found.flat();
    found.push(...(await Promise.all(page.map(filesUnder))));
  }
}

export function toUpload(file: File): Upload {
  return { path: file.webkitRelativePath || file.name, file };
}

export async function droppedFiles({ items, files }: DataTransfer): Promise<Upload[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  const uploads = entries.length > 0 ? (await Promise.all(entries.map(filesUnder))).flat() : [...files].map(toUpload);
  if (uploads.length === 0) throw new WordedError({ en: "That folder holds no files.", zh: "这个文件夹里没有文件。" });
  return uploads;
}

/** `fetch` cannot report the progress of an upload. It gives nothing if it was cancelled. */
export function send(
  uploads: readonly Upload[],
  settings: RunSettings,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<JobState | undefined> {
  const form = new FormData();
  form.append("settings", JSON.stringify(settings));
  for (const { path, file } of uploads) form.append("file", file, path);
  const request = new XMLHttpRequest();
  signal.onabort = () => request.abort();
  request.open("POST", `/api/${newJobRoute()}`);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  return new Promise((resolve, reject) => {
    request.onabort = () => resolve(undefined);
    request.onerror = () => reject(unreachable());
    request.onload = () => (request.status < 400 ? resolve(request.response) : reject(refusal(request.response)));
    request.send(form);
  });
}
