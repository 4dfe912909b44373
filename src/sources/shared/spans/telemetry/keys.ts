// The keys around attributes, and the attributes that hold prose and no conversation.
import { envelopeKeys, messageKeys } from "../../../../builder/known-keys.js";

/** The lists that lead down to spans, in OTLP, Tempo, Jaeger and TRAIL. */
export const LISTS = [
  "resourceSpans",
  "batches",
  "scopeSpans",
  "instrumentationLibrarySpans",
  "data",
  "spans",
  "child_spans",
];

const ORIGIN = ["resource", "scope", "instrumentationLibrary", "process", "processes"];

export const CONTAINER = envelopeKeys({ needs: LISTS, known: [...ORIGIN, "resourceMetrics", "resourceLogs"] });

const PAIR = messageKeys({
  needs: ["value"],
  known: ["key", "type"],
  inside: {
    value: messageKeys({
      needs: ["stringValue", "intValue", "doubleValue", "boolValue", "bytesValue", "arrayValue", "kvlistValue"],
    }),
  },
});

const EVENT = messageKeys({
  needs: ["attributes"],
  known: ["name", "timeUnixNano", "time_unix_nano", "timestamp"],
  inside: { attributes: PAIR },
});

const BESIDE_ATTRIBUTES = [
  ...ORIGIN,
  ...LISTS,
  "status",
  "status_message",
  "events",
  "span_events",
  "logs",
  "links",
  "warnings",
];

/** A span whose attributes are a list of pairs, as in OTLP. */
export const PAIRS = envelopeKeys({
  needs: ["events"],
  known: BESIDE_ATTRIBUTES,
  inside: { attributes: PAIR, events: EVENT },
});

export const SPAN = envelopeKeys({
  needs: ["attributes", "span_attributes", "tags"],
  known: BESIDE_ATTRIBUTES,
});

/** Those of infrastructure, of settings and of tools. */
export const OTHER_ATTRIBUTES = new RegExp(
  [
    String.raw`^(code|db|error|exception|http|logfire|metadata|otel|process|resource|tag|url|user_agent)\b`,
    String.raw`^(llm\.(invocation_parameters|prompt_template|tools)|traceloop\.association|model_request_parameters)\b`,
    String.raw`\.stop_sequences\b|(description|schema)$`,
  ].join("|"),
);
