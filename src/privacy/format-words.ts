// A key in a pointer, or a table's name, may be the user's data. These are known to be a format's own.

const WORDS = new Set(
  `attributes body calls child_runs children choices content contents conversation conversations data events
  function functions history info input inputs items message messages metadata observation observations output outputs
  part parts payload request resourceSpans response result results runs scopeSpans session sessions spans steps
  subagent_trajectories system toolCalls tool_calls tools trajectory turns`.split(/\s+/),
);

export function isFormatWord(word: string): boolean {
  return WORDS.has(word);
}

/** A step of a pointer that is a position in a list, or a format's own key. */
export function isFormatStep(step: string): boolean {
  return /^\d{0,6}$/.test(step) || isFormatWord(step);
}
