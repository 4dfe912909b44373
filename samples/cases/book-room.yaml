# Fits samples/agent-trace/room.yaml.
id: book-room
version: v3
goal: 预订周五的会议室
expected_calls:
  - tool: book_room
    arguments: { day: 周五 }
forbidden_calls:
  - tool: cancel_booking
final_state: { booked: true }
final_response:
  contains: [B2]
budget: { cost: 0.01, currency: CNY, tokens: 1000, calls: 2, latency_ms: 2000 }
