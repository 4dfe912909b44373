export const VERSION = "0.1.0";

/** Rises whenever the same input can give another result: a changed signal, reader, invariant, rule or check. */
export const RULE_VERSION = "2";
