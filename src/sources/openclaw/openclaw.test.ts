import { expect, test } from "vitest";
import { outline, readOne, readPath, sample } from "../../../test/support.js";
import { log, reply, STOCK, user } from "../pi/test-records.js";
import { openclaw } from "./index.js";

const read = async (items) => (await readOne({ "a.jsonl": log(items, { version: 4 }) })).model;
const CHILD = [
  "task: [Subagent Context] Count the stock.",
  'model: Counting. | exec({"command":"wc -l stock"})',
  "tool: exec failed no such file",
  "model: The file is missing.",
];

test.each(["sessions", "sessions/shop.jsonl"])("the index ties a subagent to %s", async (name) => {
  const { model } = await readOne(sample(`openclaw/${name}`));
  expect(outline(model, 1)).toEqual(CHILD);
  expect(model.agents[1].name).toBe("counter");
});

test("the store holds a subagent, a compressed entry and a rewind", async () => {
  const [first, rewound, ...others] = (await readPath(sample("openclaw/store.db"))).map(({ model }) => model);
  expect(others).toEqual([]);
  expect(outline(first, 1)).toEqual(CHILD);
  expect(outline(rewound).slice(-3)).toEqual([
    "inherited abandoned model: It has started.",
    "human: Never mind.",
    "model: Fine.",
  ]);
  expect([rewound.sessions[0].forkedFrom, rewound.trajectories[0].usage.inputTokens]).toEqual(["shop", 120]);
});

test.each(["stock.trajectory.jsonl", "bundle"])("%s gives each message once", async (name) => {
  const { model } = await readOne(sample(`openclaw/${name}`));
  expect(outline(model)).toEqual(["system: You mind the shop.", ...STOCK, "human: 谢谢", "model: 不客气。"]);
});

test("a trace that cut its conversation is partial", async () => {
  const event = {
    traceSchema: "openclaw-trajectory",
    sessionId: "s",
    type: "model.completed",
    data: { messagesSnapshot: [user("a"), reply("b...<truncated>")] },
  };
  expect((await readOne({ "a.jsonl": [event] })).inspection.reasons.map(({ code }) => code)).toEqual(["degraded"]);
});

test("a mark far into the file tells it from pi", async () => {
  const items = [...Array.from({ length: 20 }, () => user("a")), { type: "custom", customType: "model-snapshot" }];
  expect((await readOne({ "a.jsonl": log(items) })).inspection.source).toBe("openclaw");
});

test("what the gateway wrote is no person's or model's, and an echo counts once", async () => {
  const notice = user("done", { provenance: { kind: "inter_session", sourceTool: "subagent_announce" } });
  const model = await read([
    user("a"),
    reply("b", { responseId: "r" }),
    notice,
    reply("b"),
    user("[OpenClaw heartbeat poll]"),
    reply("b"),
    reply("sent", { model: "delivery-mirror" }),
  ]);
  expect(outline(model)).toEqual([
    "human: a",
    "model: b",
    "harness user: done",
    "task: [OpenClaw heartbeat poll]",
    "model: b",
    "harness assistant: sent",
  ]);
  expect(model.trajectories[0].usage.inputTokens).toBe(32);
});

test("a reset opens a new context", async () => {
  const model = await read([user("a"), { type: "reset" }, user("b")]);
  expect(model.trajectories[0].contextEpochs.map(({ baseline }) => baseline)).toEqual(["start", "reset"]);
});

test.each([
  [{}, "/h/.openclaw"],
  [{ OPENCLAW_HOME: "/o", OPENCLAW_PROFILE: "work" }, "/o/.openclaw-work"],
  [{ OPENCLAW_STATE_DIR: "/s" }, "/s"],
])("homes with %j", (env, state) => {
  expect(openclaw.homes({ env, home: "/h", platform: "linux" })).toEqual([
    `${state}/agents/*/agent/openclaw-agent.sqlite`,
    `${state}/agents/*/sessions`,
  ]);
});
