CREATE TABLE sessions (id TEXT PRIMARY KEY, source TEXT, model TEXT, model_config TEXT, parent_session_id TEXT, started_at REAL);
CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT, content TEXT, tool_call_id TEXT, tool_calls TEXT, tool_name TEXT, active INTEGER, compacted INTEGER);
INSERT INTO sessions VALUES
  ('trip', 'cli', 'qwen3-coder', NULL, NULL, 1780000000);
INSERT INTO messages VALUES
  (1, 'trip', 'user', 'Plan a trip', NULL, NULL, NULL, 0, 1),
  (2, 'trip', 'assistant', 'Where to?', NULL, NULL, NULL, 0, 1),
  (3, 'trip', 'user', 'Oslo', NULL, NULL, NULL, 0, 1),
  (4, 'trip', 'assistant', 'When?', NULL, NULL, NULL, 0, 1),
  (5, 'trip', 'user', 'May', NULL, NULL, NULL, 0, 1),
  (6, 'trip', 'user', 'Plan a trip', NULL, NULL, NULL, 1, 0),
  (7, 'trip', 'assistant', '[CONTEXT SUMMARY]: Oslo.', NULL, NULL, NULL, 1, 0),
  (8, 'trip', 'user', 'May', NULL, NULL, NULL, 1, 0),
  (9, 'trip', 'assistant', 'Booked.', NULL, NULL, NULL, 1, 0),
  (10, 'trip', 'user', 'Cancel', NULL, NULL, NULL, 0, 0);
