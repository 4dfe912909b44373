import { useEffect, useState } from "preact/hooks";
import { causeOf } from "../../src/base/errors.js";
import { parseValidJson, stringifyJson } from "../../src/base/long-integers.js";
import type { Failure } from "../../src/server/api.js";
import { currentLanguage, t } from "../ui/preferences.js";

export function unreachable(): Error {
  return new Error(
    t({ en: "The server does not answer. Start trajkit again.", zh: "服务没有响应，请重新启动 trajkit。" }),
  );
}

/** The language decides how the names in a zip are read. */
export const newJobRoute = (): string => `jobs?lang=${currentLanguage()}`;

/** Asks the server, and throws its own message if it refuses. A body is sent as JSON. */
export async function request<Answer>(
  path: string,
  body?: unknown,
  method = body === undefined ? "GET" : "POST",
): Promise<Answer> {
  const headers = body === undefined ? undefined : { "content-type": "application/json" };
  const response = await fetch(`/api/${path}`, { method, headers, body: stringifyJson(body) }).catch(() => {
    throw unreachable();
  });
  const answer: unknown = response.status === 204 ? undefined : parseValidJson(await response.text());
  if (!response.ok) throw new Error((answer as Failure).error);
  return answer as Answer;
}

interface Fetched<Answer> {
  readonly data?: Answer;
  readonly error?: string;
}

/** Fetches a route, and again when it or `run` changes. A stale response is never returned. */
export function useFetched<Answer>(path: string, run = 0): Fetched<Answer> {
  const key = `${run} ${path}`;
  const [fetched, setFetched] = useState<Fetched<Answer> & { key?: string }>({});
  useEffect(() => {
    let wanted = true;
    request<Answer>(path).then(
      (data) => wanted && setFetched({ key, data }),
      (error) => wanted && setFetched({ key, error: causeOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [key]);
  return fetched.key === key ? fetched : {};
}
