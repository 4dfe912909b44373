CREATE TABLE sessions (id TEXT PRIMARY KEY, session_type TEXT, working_dir TEXT, parent_session_id TEXT);
CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role TEXT, content_json TEXT, metadata_json TEXT, created_timestamp INTEGER);
CREATE TABLE usage_ledger (session_id TEXT, model TEXT, input_tokens INTEGER, output_tokens INTEGER, is_compaction INTEGER);
INSERT INTO sessions VALUES
  ('s1', 'user', '/shop', NULL),
  ('s2', 'sub_agent', '/shop', 's1');
INSERT INTO messages VALUES
  (1, 's1', 'user', '[{"type": "text", "text": "List the files"}]', '{"userVisible": true, "agentVisible": false}', 1780000000),
  (2, 's1', 'user', '[{"type": "text", "text": "Files were asked for."}]', '{"userVisible": false, "agentVisible": true}', 1780000001),
  (3, 's1', 'assistant', '[{"type": "text", "text": "Your context was compacted."}]', '{"userVisible": false, "agentVisible": true}', 1780000002),
  (4, 's1', 'user', '[{"type": "text", "text": "List the files"}]', NULL, 1780000003),
  (5, 's1', 'assistant', '[{"type": "text", "text": "One file."}]', '{"usage": {"inputTokens": 30, "outputTokens": 5}}', 1780000004),
  (6, 's2', 'user', '[{"type": "text", "text": "Look around"}]', NULL, 1780000005),
  (7, 's2', 'assistant', '[{"type": "text", "text": "a.txt"}]', NULL, 1780000006);
INSERT INTO usage_ledger VALUES
  ('s1', 'qwen3', 100, 10, 1),
  ('s1', 'qwen3', 30, 5, 0),
  ('s2', 'qwen3', 7, 2, 0);
