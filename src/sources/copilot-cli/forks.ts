// A fork repeats its origin's events under the same ids, and then names the origin in prose.
import { asName, asObject, asString, type JsonObject, tryJson } from "../../base/json.js";
import type { Head } from "../../input/head.js";
import { linesOf } from "../../input/lines.js";
import type { Kinship } from "../contract.js";

export function originNamedBy({ type, data }: JsonObject): string | undefined {
  const { infoType, message } = asObject(data);
  const notice = type === "session.info" && infoType === "fork" ? asString(message) : undefined;
  return notice?.startsWith("Forked from") ? /([0-9a-f]{8}-[0-9a-f-]{27})/.exec(notice)?.[1] : undefined;
}

export function kinship({ file, records }: Head): Kinship {
  const start = asObject(records.find(({ type }) => type === "session.start"));
  let origin: string | undefined;
  // The head of a fork is a copy, so only the notice after it tells which file came first.
  for (const { text } of linesOf(file)) {
    if (text.includes('"fork"')) origin = originNamedBy(asObject(tryJson(text))) ?? origin;
  }
  return { id: asName(asObject(start.data).sessionId), origin, lineage: asName(start.id) };
}
