// What only the other observations of a trace can tell about one of them.
import type { Piece } from "../langsmith/pieces.js";
import { messagesAmong } from "../spans/messages/index.js";
import type { Span } from "../spans/span.js";
import { spanOf } from "./observation.js";

export function spansOf(observations: readonly Piece[], traceId: string): Span[] {
  const read = observations.flatMap((piece) => {
    const span = spanOf(piece, traceId);
    return span ? [{ span, fields: piece.fields }] : [];
  });
  const models = new Map(read.flatMap(({ span }) => (span.kind === "model" ? [[span.id, span] as const] : [])));
  const children = new Map<string | undefined, number>();
  for (const { parentId } of models.values()) children.set(parentId, (children.get(parentId) ?? 0) + 1);

  return read.map(({ span, fields }) => {
    const isOnlyCall = span.kind === "model" && children.get(span.parentId) === 1;
    const wrapper = isOnlyCall ? models.get(span.parentId ?? "") : undefined;
    // Of two records of one call, the inner one may have its messages flattened to text.
    const isFlat = wrapper?.input?.length && !messagesAmong(fields.input, "user");
    return isFlat ? { ...span, input: wrapper.input, output: wrapper.output } : span;
  });
}
