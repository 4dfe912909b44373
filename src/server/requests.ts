// Reads the bodies of requests.
import type { Context } from "hono";
import { HTTPException } from "hono/http-exception";
import { causeOf, UsageError } from "../base/errors.js";
import { isObject, type JsonObject, parseJson } from "../base/json.js";
import { describeBytes, LIMITS } from "../base/limits.js";
import { suggestion } from "../base/words.js";
import type { Env } from "./guard.js";

export async function jsonBody({ env }: Context<Env>): Promise<unknown> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of env.incoming.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > LIMITS.requestBytes) {
      const message = `The request is past the limit of ${describeBytes(LIMITS.requestBytes)}. To upload a file, add ?name=.`;
      throw new HTTPException(413, { message });
    }
    chunks.push(chunk);
  }
  try {
    return parseJson(new TextDecoder().decode(Buffer.concat(chunks)) || "{}");
  } catch (error) {
    throw new UsageError(`The request is not valid JSON: ${causeOf(error)}.`);
  }
}

/** A misspelt key is refused, since ignoring it would give a plausible wrong result. */
export async function objectBody(context: Context<Env>, keys: readonly string[]): Promise<JsonObject> {
  const body = await jsonBody(context);
  if (!isObject(body)) throw new UsageError("The request must be a JSON object. To upload a file, add ?name=.");
  const stray = Object.keys(body).find((key) => !keys.includes(key));
  if (stray === undefined) return body;
  throw new UsageError(`The request has the unknown key "${stray}". ${suggestion(stray, keys)}`);
}
