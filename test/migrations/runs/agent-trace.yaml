trace_id: card
goal: Send a card to Oban.
initial_state: { posted: 0 }
steps:
  - action_type: tool_call
    tool_name: post_card
    arguments: { to: Oban }
    observation: { posted: true }
    state_before: { posted: 0 }
    state_after: { posted: 1 }
    latency_ms: 300
    cost: { input_tokens: 50, output_tokens: 5, estimated_cost: { amount: 0.5, currency: cny } }
final_state: { posted: 1 }
final_response: The card is posted.
metrics: { tokens_outside_steps: { input_tokens: 40, output_tokens: 4 } }
