# An example of a price list for --prices. The rates are made up.
schemaVersion: 1
currency: CNY
version: example-2026-07
models: # for a million tokens
  deepseek-*: { input: 2, cacheRead: 0.2, output: 3 }
  gpt-5*: { input: 9, cacheRead: 0.9, output: 72 }
  claude-sonnet-*:
    input: 21
    cacheRead: 2.1
    cacheWrite: 26.25
    output: 105
    tiers:
      - { above: 200000, input: 42, cacheRead: 4.2, cacheWrite: 52.5, output: 157.5 }
tools: # for one call
  WebSearch: 0.07
  "*": 0
sandbox:
  perSecond: 0.0002
  tools: [Bash, shell]
