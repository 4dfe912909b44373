import { createWriteStream, openAsBlob } from "node:fs";
import { join } from "node:path";
import { Writable } from "node:stream";
import { BlobReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import { filesIn } from "./folder.js";

/** Names are marked as UTF-8, so that Windows shows them rightly in any language. */
export async function writeZip(folder: string, path: string): Promise<void> {
  const writer = new ZipWriter(Writable.toWeb(createWriteStream(path)), { useWebWorkers: false });
  for (const name of filesIn(folder).sort())
    await writer.add(name, new BlobReader(await openAsBlob(join(folder, name))));
  await writer.close();
}
