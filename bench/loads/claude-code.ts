// Claude Code's transcripts, laid out as in its own folder.
import { join } from "node:path";
import { AgentSimulator, type Call, MODEL, PROJECT, type Reply, START } from "./coding.js";
import { emptyTotals, LinesFile, type Load } from "./load.js";

const BYTES_PER_CONTEXT = 800_000;

class Transcript {
  readonly file: LinesFile;
  readonly #simulator: AgentSimulator;
  readonly #sessionId: string;
  #parentUuid: string | null = null;
  #time: number;
  #compactedAt = 0;

  constructor(projects: string, simulator: AgentSimulator) {
    this.#simulator = simulator;
    this.#sessionId = simulator.random.uuid();
    this.#time = START + simulator.random.below(90 * 86_400_000);
    this.file = new LinesFile(join(projects, PROJECT.replaceAll("/", "-"), `${this.#sessionId}.jsonl`));
  }

  addTurn(): void {
    if (this.file.bytes - this.#compactedAt > BYTES_PER_CONTEXT) this.#compact();
    const { prompt, replies } = this.#simulator.turn();
    this.#add("user", { message: { role: "user", content: prompt } });
    const messageId = this.#parentUuid;
    const snapshot = { messageId, trackedFileBackups: {}, timestamp: new Date(this.#time).toISOString() };
    this.file.add({ type: "file-history-snapshot", messageId, snapshot, isSnapshotUpdate: false });
    for (const reply of replies) this.#addReply(reply);
    this.#add("system", { subtype: "turn_duration", durationMs: this.#simulator.random.size(2000, 600_000) });
  }

  /** Each block is a line of its own, and repeats the reply's usage. */
  #addReply({ thinking, text, calls, usage }: Reply): void {
    const { random } = this.#simulator;
    const [id, requestId] = [`msg_01${random.token(22)}`, `req_01${random.token(22)}`];
    const blocks = [
      ...(thinking ? [{ type: "thinking", thinking: thinking.text, signature: thinking.signature }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map(({ id, name, input }) => ({ type: "tool_use", id, name, input })),
    ];
    const stopReason = calls.length ? "tool_use" : "end_turn";
    for (const block of blocks) {
      const message = {
        model: MODEL,
        id,
        type: "message",
        role: "assistant",
        content: [block],
        stop_reason: block === blocks.at(-1) ? stopReason : null,
        stop_sequence: null,
        usage: {
          input_tokens: usage.input,
          cache_creation_input_tokens: usage.cacheWrite,
          cache_read_input_tokens: usage.cacheRead,
          cache_creation: { ephemeral_5m_input_tokens: usage.cacheWrite, ephemeral_1h_input_tokens: 0 },
          output_tokens: usage.output,
          service_tier: "standard",
        },
      };
      this.#add("assistant", { message, requestId });
    }
    for (const call of calls) this.#addResult(call);
  }

  #addResult({ id, name, output, failed, details }: Call): void {
    if (this.#simulator.random.chance(0.25)) {
      const data = { type: "hook_progress", hookEvent: "PreToolUse", hookName: `PreToolUse:${name}`, command: "audit" };
      this.#add("progress", { data, parentToolUseID: id, toolUseID: id });
    }
    const isError = name === "Bash" ? failed : undefined;
    const content = [{ tool_use_id: id, type: "tool_result", content: output, is_error: isError }];
    this.#add("user", { message: { role: "user", content } }, { toolUseResult: details });
  }

  #compact(): void {
    this.#compactedAt = this.file.bytes;
    this.#add("system", {
      parentUuid: null,
      logicalParentUuid: this.#parentUuid,
      subtype: "compact_boundary",
      content: "Conversation compacted",
      compactMetadata: { trigger: "auto", preTokens: 155_000 },
    });
    this.#add("user", {
      message: { role: "user", content: this.#simulator.text.prose(4000, 12_000) },
      isCompactSummary: true,
    });
  }

  #add(type: string, fields: object, trailing: object = {}): void {
    const uuid = this.#simulator.random.uuid();
    this.#time += this.#simulator.random.size(20, 9000);
    this.file.add({
      parentUuid: this.#parentUuid,
      isSidechain: false,
      userType: "external",
      cwd: PROJECT,
      sessionId: this.#sessionId,
      version: "2.1.80",
      gitBranch: "main",
      type,
      ...fields,
      uuid,
      timestamp: new Date(this.#time).toISOString(),
      ...trailing,
    });
    this.#parentUuid = uuid;
  }
}

function writeTranscripts(folder: string, bytes: number, sessionBytes: (simulator: AgentSimulator) => number): Load {
  const path = join(folder, "projects");
  const totals = emptyTotals();
  const simulator = new AgentSimulator(totals);
  let written = 0;
  while (written < bytes) {
    const transcript = new Transcript(path, simulator);
    const size = Math.min(sessionBytes(simulator), bytes - written);
    while (transcript.file.bytes < size) transcript.addTurn();
    transcript.file.close();
    written += transcript.file.bytes;
    totals.records += transcript.file.lines;
    totals.sessions++;
  }
  return { path, bytes: written, totals };
}

export function writeSessions(folder: string, bytes: number): Load {
  return writeTranscripts(folder, bytes, (simulator) => simulator.sessionBytes());
}

export function writeHugeSession(folder: string, bytes: number): Load {
  return writeTranscripts(folder, bytes, () => bytes);
}
