import { open } from "node:fs/promises";
import { Readable } from "node:stream";
import type { Context } from "hono";
import { errorCode } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { HttpError } from "./failure.js";
import type { Env } from "./guard.js";

/** Streams a file of a job's folder. `missing` says why there may be none. */
export async function sendFile(
  context: Context<Env>,
  path: string,
  headers: Record<string, string>,
  missing: Wording,
): Promise<Response> {
  const handle = await open(path).catch((error: unknown) => {
    throw errorCode(error) === "ENOENT" ? new HttpError(404, missing) : error;
  });
  if (context.env.incoming.method !== "HEAD")
    return context.body(Readable.toWeb(handle.createReadStream()) as ReadableStream, 200, headers);
  await handle.close();
  return context.body(null, 200, headers);
}
