// One model goes by many names, since each provider and router adds its own marks.

/** What surrounds a name, in the order in which it is taken off. */
const MARKS = [
  // A context size: `[1m]`.
  /\[\w{1,8}\]$/,
  // Bedrock's region and maker: `us.anthropic.`.
  /^(?:(?:us|us-gov|eu|apac|au|ca|jp|global)\.)?(?:anthropic|amazon|meta|mistral|cohere|openai|google|qwen|moonshot|moonshotai|minimax|zai)\./,
  // A provider before a colon. Any other colon starts a size, as in `qwen3:8b`.
  /^(?:anthropic|openai|azure|bedrock|google|google-gla|google-vertex|ollama|openrouter):/,
  // A route to the same weights.
  /[:@-]latest$|:(?:free|beta|nitro|floor|online|exacto|thinking)$|@default$/,
  // Bedrock's revision. A bare `-v3` is part of a name, as in `deepseek-v3`, unless a date precedes it.
  /-v1:\d$|(?<=\d{8})-v\d(?::\d)?$|(?<=^claude-\w{1,9}-\d-\d)-v1$|-v\d(?=@)/,
  // A snapshot's date.
  /[-@]20\d\d-?[01]\d-?[0-3]\d$/,
];

/** The name in lower case, then what is left as each of its marks is taken off. */
export function modelNameForms(name: string): string[] {
  const whole = name.trim().toLowerCase();
  let rest = whole.slice(whole.lastIndexOf("/") + 1);
  const forms = [whole, rest];
  for (const mark of MARKS) {
    rest = rest.replace(mark, "");
    forms.push(rest);
  }
  return [...new Set(forms)].filter(Boolean);
}

/** Providers write one version as `4.5`, `4-5` or `4p5`. */
export function withPlainVersion(name: string): string {
  return name.replace(/(?<=\d)[.p](?=[\d*])/g, "-");
}

/** The name without case, provider, date or context size, and with `-` in its version: `claude-sonnet-4-5`, `gpt-4-1`. */
export function normalModelName(name: string): string {
  return withPlainVersion(modelNameForms(name).at(-1) ?? name);
}
