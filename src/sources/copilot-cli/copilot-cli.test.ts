import { expect, test } from "vitest";
import { outline, readFiles, readOne, sample } from "../../../test/support.js";
import { copilotCli } from "./index.js";

const ORIGIN = "11111111-2222-3333-4444-555555555555";
const log = (sessionId, events) =>
  [["session.start", { sessionId, producer: "copilot-agent" }], ...events].map(([type, data], id) => ({
    type,
    data,
    id: `e${id}`,
    parentId: null,
    timestamp: "2026-01-01T00:00:00Z",
  }));
const turn = (content, inputTokens) => [
  ["user.message", { content }],
  ["assistant.message", { content: "ok", outputTokens: 2 }],
  ["session.shutdown", { modelMetrics: { m: { usage: { inputTokens } } } }],
];

test("a subagent has its own thread and usage, and a non-zero exit fails", async () => {
  const { model } = await readOne(sample("copilot-cli/events.jsonl"));
  expect(outline(model, 1)).toEqual([
    "task: Run make links.",
    'model: bash({"command":"make links"})',
    "tool: bash failed 404 /faq",
    "model: /faq is dead.",
  ]);
  expect(model.trajectories.map(({ usage }) => usage.inputTokens)).toEqual([1060, 430]);
});

test("a fork is read after its origin, and copied totals count once", async () => {
  const notice = ["session.info", { infoType: "fork", message: `Forked from "x" (${ORIGIN}) as "y".` }];
  const readings = await readFiles({
    "a.jsonl": log("fork", [...turn("one", 10), notice, ...turn("two", 25)]),
    "b.jsonl": log(ORIGIN, turn("one", 10)),
  });
  expect(readings.map(({ model }) => [model.sessions[0].id, model.trajectories[0].usage.inputTokens])).toEqual([
    [ORIGIN, 10],
    ["fork", 15],
  ]);
});

test("a skill is injected, chunks are one reply, and unparsed arguments are marked", async () => {
  const { model } = await readOne({
    "a.jsonl": log("a", [
      ["user.message", { content: "<skill-context>" }],
      ["assistant.message", { content: "Looking.", chunkIndex: 0 }],
      [
        "assistant.message",
        { content: "", chunkIndex: 1, toolRequests: [{ toolCallId: "c", name: "view", arguments: {} }] },
      ],
      [
        "tool.execution_complete",
        {
          toolCallId: "c",
          success: false,
          error: { message: "bad" },
          toolTelemetry: { properties: { wasSyntaxError: "true" } },
        },
      ],
    ]),
  });
  expect(outline(model)).toEqual([
    "harness user: <skill-context>",
    "model: Looking. | view()",
    "tool: view failed bad",
  ]);
});

test("its home follows COPILOT_HOME", () => {
  expect(
    [{}, { COPILOT_HOME: "/c" }].flatMap((env) => copilotCli.homes({ env, home: "/h", platform: "linux" })),
  ).toEqual(["/h/.copilot/session-state", "/c/session-state"]);
});
