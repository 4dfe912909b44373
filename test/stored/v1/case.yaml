schema_version: 1
id: renew-loan
version: v1
goal: Renew a loan
expected_calls:
  - tool: renew
    arguments: { id: L-731 }
in_order: true
forbidden_calls:
  - tool: notify
final_response:
  contains: [could not]
budget: { cost: 20, currency: CNY, tokens: 7000, calls: 2 }
