// Reads the bodies and the parameters of requests.
import type { Context } from "hono";
import * as z from "zod";
import { UsageError, wordedCause } from "../base/errors.js";
import { isObject, type JsonObject, parseJson } from "../base/json.js";
import { LANGUAGES, type Language } from "../base/languages.js";
import { describeBytes, LIMITS } from "../base/limits.js";
import { oneOf } from "../base/one-of.js";
import { objectOf, validated } from "../base/shapes.js";
import { HttpError } from "./failure.js";
import type { Env } from "./guard.js";

export const THE_REQUEST = { en: "The request", zh: "请求" };

export const languageOf = (context: Context<Env>): Language =>
  oneOf("language", context.req.query("lang") ?? "en", LANGUAGES);

export function runNumberIn(given: unknown): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d+$/.test(String(given))) return Number(given);
  throw new UsageError({ en: "A run is named by its number.", zh: "请用序号指定是哪一次运行。" });
}

async function textBody({ env }: Context<Env>): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of env.incoming.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > LIMITS.requestBytes) {
      const limit = describeBytes(LIMITS.requestBytes);
      throw new HttpError(413, {
        en: `The request is past the limit of ${limit}. To upload a file, add ?name=.`,
        zh: `请求超过了 ${limit} 的上限。如需上传文件，请加上 ?name=。`,
      });
    }
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function jsonIn(text: string): unknown {
  try {
    return parseJson(text || "{}");
  } catch (error) {
    const { en, zh } = wordedCause(error);
    throw new UsageError({ en: `The request is not valid JSON: ${en}.`, zh: `请求不是有效的 JSON：${zh}。` });
  }
}

/** A misspelt key is refused, since ignoring it would give a plausible wrong result. */
export function objectIn(text: string, keys: readonly string[]): JsonObject {
  const body = jsonIn(text);
  if (!isObject(body))
    throw new UsageError({
      en: "The request must be a JSON object. To upload a file, add ?name=.",
      zh: "请求必须是一个 JSON 对象。如需上传文件，请加上 ?name=。",
    });
  validated(objectOf(Object.fromEntries(keys.map((key) => [key, z.unknown()]))).partial(), body, {
    name: THE_REQUEST,
  });
  return body;
}

export const jsonBody = async (context: Context<Env>): Promise<unknown> => jsonIn(await textBody(context));

export const objectBody = async (context: Context<Env>, keys: readonly string[]): Promise<JsonObject> =>
  objectIn(await textBody(context), keys);
