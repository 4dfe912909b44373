import { useEffect, useState } from "preact/hooks";
import { WordedError, wordedCause } from "../../src/base/errors.js";
import type { Wording } from "../../src/base/languages.js";
import { parseValidJson, stringifyJson } from "../../src/base/long-integers.js";
import type { Failure, JobState } from "../../src/server/api.js";
import { saveFile } from "../ui/files.js";
import { currentLanguage, t } from "../ui/preferences.js";

export const unreachable = (): WordedError =>
  new WordedError({ en: "The server does not answer. Start trajkit again.", zh: "服务没有响应，请重新启动 trajkit。" });

export const refusal = ({ error, errorZh }: Failure): WordedError => new WordedError({ en: error, zh: errorZh });

const inRun = (path: string, run: number): string => `${path}${path.includes("?") ? "&" : "?"}run=${run}`;

/** The address of a download, such as `report.csv?lang=zh`. It is refused once a newer run has replaced this one. */
export const downloadUrl = ({ id, run }: JobState, path: string): string => inRun(`/api/jobs/${id}/${path}`, run);

/** The language decides how the names in a zip are read. */
export const newJobRoute = (): string => `jobs?lang=${currentLanguage()}`;

/** Throws a WordedError if the server refuses. A body is sent as JSON. */
async function send(
  url: string,
  body?: unknown,
  method = body === undefined ? "GET" : "POST",
  signal?: AbortSignal,
): Promise<Response> {
  const headers = body === undefined ? undefined : { "content-type": "application/json" };
  const response = await fetch(url, { method, headers, body: stringifyJson(body), signal }).catch(() => {
    throw unreachable();
  });
  if (!response.ok) throw refusal((await response.json()) as Failure);
  return response;
}

/** Asks the server. An answer that is not JSON is given as text. */
export async function request<Answer>(
  path: string,
  body?: unknown,
  method?: string,
  signal?: AbortSignal,
): Promise<Answer> {
  const response = await send(`/api/${path}`, body, method, signal);
  const text = await response.text();
  return (response.headers.get("content-type")?.includes("json") ? parseValidJson(text) : text) as Answer;
}

/** Saves an answer under the name that the server gives it. */
export async function download(job: JobState, path: string, body?: unknown): Promise<void> {
  const response = await send(downloadUrl(job, path), body);
  const [, name = ""] = response.headers.get("content-disposition")?.split("filename*=UTF-8''") ?? [];
  saveFile(await response.blob(), decodeURIComponent(name));
}

interface Fetched<Answer> {
  readonly data?: Answer;
  /** In the current language. */
  readonly error?: string;
}

/** Fetches a route, if there is one, and again when it changes. With `run`, it gives the results of that run of a job, or none. */
export function useFetched<Answer>(route: string | undefined, run?: number): Fetched<Answer> {
  const path = run === undefined || route === undefined ? route : inRun(route, run);
  const [fetched, setFetched] = useState<{ path?: string; data?: Answer; error?: Wording }>({});
  useEffect(() => {
    if (path === undefined) return undefined;
    let wanted = true;
    request<Answer>(path).then(
      (data) => wanted && setFetched({ path, data }),
      (error) => wanted && setFetched({ path, error: wordedCause(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [path]);
  return fetched.path === path ? { data: fetched.data, error: fetched.error && t(fetched.error) } : {};
}
