import { expect, test } from "vitest";
import { databaseWith } from "../../../test/support.js";
import { statsOf } from "../../../test/usage-support.js";

const [HAIKU, SONNET] = ["claude-haiku-4-5", "claude-sonnet-4-5"];

test("Hermes' totals are split by model, and its tasks are added", async () => {
  const store = databaseWith(`
    create table schema_version (version);
    create table sessions (id, source, model, model_config, parent_session_id, started_at, tool_call_count, input_tokens, output_tokens);
    create table messages (id integer primary key, session_id, role, content, tool_call_id, tool_calls, tool_name, timestamp);
    create table session_model_usage (session_id, model, task, input_tokens, output_tokens, estimated_cost_usd);
    insert into sessions values ('s', 'cli', '${HAIKU}', '{}', null, 1790000000, 0, 3500, 350);
    insert into messages (session_id, role, content) values ('s', 'user', 'Hi.'), ('s', 'assistant', 'Hello.');
    insert into session_model_usage values ('s', '${SONNET}', '', 2000, 200, 0), ('s', '${HAIKU}', '', 1000, 100, 0),
      ('s', 'tiny', 'title_generation', 30, 3, 0.5);`);
  const { models } = await statsOf({ "state.db": store });
  expect(models.map(({ model, inputTokens, cost }) => [model, inputTokens, cost])).toEqual([
    [HAIKU, 1500, 0.00225],
    [SONNET, 2000, 0.009],
    ["tiny", 30, 0.5],
  ]);
});
