// One file of a support agent's short runs, where the cost per session matters more than the cost per byte.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { emptyTotals, LinesFile, type Load } from "./load.js";
import { Random } from "./random.js";
import { TextGenerator } from "./text.js";

const SYSTEM = "You answer questions about orders. Look an order up before you say anything about it.";
const TOOLS = ["find_order", "track_parcel", "list_payments", "read_notes"];
const PARAMETERS = {
  type: "object",
  properties: { order: { type: "string" }, limit: { type: "integer" } },
  required: ["order"],
};

interface SupportRun {
  readonly id: string;
  readonly prompt: string;
  readonly calls: { id: string; name: string; args: object; result: object; isDefect: boolean }[];
  readonly answer: string;
}

function makeRun(random: Random, text: TextGenerator): SupportRun {
  const order = `OR-${random.token(7, "0123456789")}`;
  const row = (): object => ({
    id: random.token(8),
    kind: text.word(),
    cents: random.below(90_000),
    note: text.prose(20, 160),
  });
  const calls = TOOLS.slice(0, 1 + random.below(TOOLS.length)).map((name) => {
    const isDefect = random.chance(0.01);
    const rows = Array.from({ length: random.size(1, 6) }, row);
    const args = { order, limit: isDefect ? "all" : rows.length };
    return { id: `call_${random.token(24)}`, name, args, result: { order, rows }, isDefect };
  });
  return { id: random.uuid(), prompt: `${order}: ${text.prose(40, 400)}`, calls, answer: text.prose(60, 600) };
}

function asChat({ prompt, calls, answer }: SupportRun): object {
  return {
    messages: [
      { role: "system", content: SYSTEM },
      { role: "user", content: prompt },
      ...calls.flatMap(({ id, name, args, result }) => [
        {
          role: "assistant",
          tool_calls: [{ id, type: "function", function: { name, arguments: JSON.stringify(args) } }],
        },
        { role: "tool", tool_call_id: id, content: JSON.stringify(result) },
      ]),
      { role: "assistant", content: answer },
    ],
    tools: TOOLS.map((name) => ({ type: "function", function: { name, parameters: PARAMETERS } })),
  };
}

function asTrace({ id, prompt, calls, answer }: SupportRun): object {
  return {
    run_id: id,
    steps: [
      { type: "message", role: "system", content: SYSTEM },
      { type: "message", role: "user", content: prompt },
      ...calls.flatMap(({ id, name, args, result }) => [
        { type: "tool_call", call_id: id, name, args },
        { type: "tool_result", call_id: id, content: result, status: "ok" },
      ]),
      { type: "message", role: "assistant", content: answer },
    ],
  };
}

function writeRuns(folder: string, bytes: number, toRecord: (run: SupportRun) => object): Load {
  const path = join(folder, "runs.jsonl");
  const file = new LinesFile(path);
  const totals = emptyTotals();
  const random = new Random();
  const text = new TextGenerator(random);
  while (file.bytes < bytes) {
    const run = makeRun(random, text);
    file.add(toRecord(run));
    totals.toolCalls += run.calls.length;
    totals.defects += run.calls.filter(({ isDefect }) => isDefect).length;
  }
  file.close();
  return { path, bytes: file.bytes, totals: { ...totals, sessions: file.lines, records: file.lines } };
}

export function writeChats(folder: string, bytes: number): Load {
  return writeRuns(folder, bytes, asChat);
}

export function writeTraces(folder: string, bytes: number): Load {
  const toolsFile = join(folder, "tools.json");
  const tools = Object.fromEntries(TOOLS.map((name) => [name, { schema: PARAMETERS }]));
  writeFileSync(toolsFile, JSON.stringify({ tools }));
  return { toolsFile, ...writeRuns(folder, bytes, asTrace) };
}
