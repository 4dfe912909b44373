CREATE TABLE turns (session_id TEXT, turn_index INTEGER, user_message TEXT, assistant_response TEXT);
CREATE TABLE assistant_usage_events (session_id TEXT, model TEXT);
INSERT INTO turns VALUES ('port', 0, 'Which port does HTTPS use?', '443.');
