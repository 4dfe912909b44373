schemaVersion: 1
currency: CNY
version: made-up
models:
  m1:
    input: 1000
    output: 10000
    tiers:
      - { above: 2500, input: 2000, output: 20000 }
tools:
  renew: 0.5
  "*": 0
