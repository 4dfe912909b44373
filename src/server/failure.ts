import type { ContentfulStatusCode } from "hono/utils/http-status";
import { WordedError } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import type { Failure } from "./api.js";

/** A request that is refused with a status of its own. A UsageError gets 400. */
export class HttpError extends WordedError {
  constructor(
    readonly status: ContentfulStatusCode,
    wording: Wording,
  ) {
    super(wording);
  }
}

export const failureOf = ({ en, zh }: Wording): Failure => ({ error: en, errorZh: zh });
