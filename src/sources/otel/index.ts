import { anyRecord, RECORDS_ALL, type Source } from "../contract.js";
import { hasOpenInferenceKind } from "../openinference/span.js";
import { readTraces } from "../shared/spans/index.js";
import { hasSpan, SPAN_INDEX_KEYS, spansBy } from "../shared/spans/telemetry/envelopes.js";
import { hasOnlyVercelSpans } from "../shared/spans/telemetry/vercel.js";
import { TRACE_GRADES } from "../shared/spans/trace.js";
import { genAiSpan, kindOf } from "./span.js";

export const otel: Source = {
  id: "otel",
  name: "OpenTelemetry GenAI",
  faces: [
    {
      id: "spans",
      title: {
        en: "an export of OpenTelemetry spans with GenAI attributes",
        zh: "带 GenAI 属性的 OpenTelemetry span 导出文件",
      },
      indexKeys: SPAN_INDEX_KEYS,
      signals: [
        {
          id: "span-envelope",
          weight: 1,
          origin: "spans with a trace id and a span id, as OTLP, Tempo, Jaeger and the SDKs write them",
          test: anyRecord((record) => hasSpan(record)),
        },
        {
          id: "gen-ai-span",
          weight: 3,
          origin: "`gen_ai.*` attributes of a model call, a tool or an agent, in the conventions up to v1.41",
          test: anyRecord((record) => hasSpan(record, (span) => kindOf(span) !== "other")),
        },
      ],
      vetoes: [
        {
          id: "openinference-kind",
          origin: "OpenInference instrumentors may write `gen_ai.*` beside their own attributes",
          test: anyRecord((record) => hasSpan(record, hasOpenInferenceKind)),
        },
        {
          id: "ai-sdk-spans",
          origin: "Vercel's AI SDK writes a few `gen_ai.*` attributes beside its own, which hold the messages",
          test: hasOnlyVercelSpans,
        },
      ],
      capabilities: { ...RECORDS_ALL, signatures: false, callIds: false },
      grades: TRACE_GRADES,
      read: (file, context) => readTraces(file, context, spansBy(genAiSpan)),
    },
  ],
};
