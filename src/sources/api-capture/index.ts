import { sum } from "../../base/collections.js";
import { asObject, type JsonObject } from "../../base/json.js";
import type { Head } from "../../input/head.js";
import { COMPACTS, type Face, RECORDS_ALL, type Source } from "../contract.js";
import { type Exchange, HOLDER_KEYS, isExchange, RECORD_KEYS } from "./envelope.js";
import { callsInHead } from "./head.js";
import { kinshipOf } from "./kinship.js";
import type { Logged } from "./pairing.js";
import { readCapture } from "./read.js";
import { isAnswered } from "./response.js";

const hasRecordKey = (record: JsonObject): boolean => RECORD_KEYS.some((key) => key in record);

/** An agent's own log may have a tool's `input` and `output` in records of their own, or a few of its requests. */
function isApart(calls: readonly Logged[]): boolean {
  const isCall = ({ found }: Logged): boolean =>
    isExchange(found) && (found.isAddressed || found.model !== undefined || found.request.value.input === undefined);
  const strays = calls.filter((call) => (isExchange(call.found) ? !isCall(call) : call.found.kind !== "noise"));
  return sum(calls.filter(isCall).map(({ records }) => records.length)) > strays.length;
}

function anyExchange(test: (exchange: Exchange, record: JsonObject) => boolean): (head: Head) => boolean {
  return (head) => {
    const calls = callsInHead(head);
    const mayBeApart = calls.some(({ records }) => records.length > 1) && isApart(calls);
    return calls.some(({ records: [{ value }, second], found }) => {
      const record = asObject(value);
      if (!isExchange(found)) return false;
      return (second ? mayBeApart && isAnswered(found) : hasRecordKey(record)) && test(found, record);
    });
  };
}

/** A data set's row may have an `error` beside its messages too. */
const isFailedCall = ({ hasFailed }: Exchange, record: JsonObject): boolean =>
  hasFailed && (!record.messages || "litellm_call_id" in record);

const isLogged = (exchange: Exchange, record: JsonObject): boolean =>
  exchange.isAddressed || isFailedCall(exchange, record) || isAnswered(exchange);

function isDataSet(head: Head): boolean {
  let lead = 0;
  for (const { records, found } of callsInHead(head)) {
    const record = asObject(records[0].value);
    if (isExchange(found)) lead += isLogged(found, record) || hasRecordKey(record) ? -1 : 1;
  }
  return lead > 0;
}

/** A request has one of these, in its record or inside what holds it. */
const OPENING_KEYS = [...RECORD_KEYS, "body", "messages", "input", "contents"];

const log: Face = {
  id: "log",
  title: { en: "a log of requests to a model's API", zh: "模型 API 的请求日志" },
  indexKeys: [
    ...OPENING_KEYS,
    "log",
    ...HOLDER_KEYS.flatMap((outer) => OPENING_KEYS.map((inner) => [outer, inner] as const)),
  ],
  signals: [
    {
      id: "exchange",
      weight: 3,
      origin:
        "`messages`, `input` or `contents` of a request, with its endpoint, its response or its failure, as in LiteLLM 1.115",
      test: anyExchange(isLogged),
    },
    {
      id: "response",
      weight: 2,
      origin: "`choices`, `output`, `content` or `candidates` of that response, or the events of its stream",
      test: anyExchange(isAnswered),
    },
  ],
  vetoes: [
    { id: "data-set", origin: "more rows of plain `messages` than requests", test: isDataSet },
    {
      id: "steps",
      origin: "a step of the AI SDK, which has its tools' failures beside its request",
      test: ({ records }) =>
        records.some((record) => "finishReason" in record && "usage" in record && "warnings" in record),
    },
  ],
  capabilities: RECORDS_ALL,
  grades: { ...COMPACTS, Session: "derivable", Tool: "ok" },
  kinship: kinshipOf,
  read: readCapture,
};

export const apiCapture: Source = { id: "api-capture", name: "API request log", faces: [log] };
