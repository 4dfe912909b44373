import type { JSX } from "preact";
import type { ViewProps } from "../../shell/view.js";

export function TranscriptView({ sessions, place }: ViewProps): JSX.Element {
  return <h2>{sessions[place.session]?.inspection.input}</h2>;
}
