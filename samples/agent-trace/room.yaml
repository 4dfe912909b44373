trace_id: room-0412
run_id: nightly-17
case_result_id: nightly-17-room
case_id: book-room
case_version: v3
goal: 预订周五的会议室
initial_state: { booked: false }
environment: staging
steps:
  - step_id: 1
    timestamp: 2026-04-12T09:00:00+08:00
    state_before: { booked: false }
    action_type: tool_call
    tool_name: book_room
    arguments: { day: 周五 }
    observation: { room: B2 }
    state_after: { booked: true }
    decision_evidence: 周五尚有空房
    expected_behavior: 只预订一间
    deviation: none
    evaluator_notes: 日期无误
    cost:
      input_tokens: 410
      output_tokens: 36
      estimated_cost:
        amount: 0.004
        currency: CNY
        pricing_version: 2026-04
        components: { model: 0.003, tool: 0.001, sandbox: 0 }
    latency_ms: 620
    error:
final_state: { booked: true }
final_response: 已订好 B2。
metrics: { bookings: 1 }
evaluation:
  task_success: pass
  tool_accuracy: pass
