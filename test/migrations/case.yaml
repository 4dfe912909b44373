id: card
final_state: { posted: 1 }
final_response: { contains: [posted] }
budget: { cost: 1, currency: CNY, tokens: 98, latency_ms: 500 }
