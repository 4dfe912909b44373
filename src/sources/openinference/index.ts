import { anyRecord, RECORDS_ALL, type Source } from "../contract.js";
import { readTraces } from "../shared/spans/index.js";
import { hasSpan, SPAN_INDEX_KEYS, spansBy } from "../shared/spans/telemetry/envelopes.js";
import { TRACE_GRADES } from "../shared/spans/trace.js";
import { hasOpenInferenceKind, openInferenceSpan } from "./span.js";

export const openInference: Source = {
  id: "openinference",
  name: "OpenInference",
  faces: [
    {
      id: "spans",
      title: { en: "an export of spans with OpenInference attributes", zh: "带 OpenInference 属性的 span 导出文件" },
      indexKeys: SPAN_INDEX_KEYS,
      signals: [
        {
          id: "span-envelope",
          weight: 1,
          origin: "spans with a trace id and a span id, as OTLP, Phoenix and TRAIL have them",
          test: anyRecord((record) => hasSpan(record)),
        },
        {
          id: "span-kind",
          weight: 3,
          origin: "`openinference.span.kind`, which Phoenix exports as `span_kind`",
          test: anyRecord((record) => hasSpan(record, hasOpenInferenceKind)),
        },
      ],
      capabilities: { ...RECORDS_ALL, callIds: false },
      grades: TRACE_GRADES,
      read: (file, context) => readTraces(file, context, spansBy(openInferenceSpan)),
    },
  ],
};
