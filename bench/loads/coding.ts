// Simulates a coding agent's work, independent of format: the Claude Code and OpenCode loads both store it.
import type { Totals } from "./load.js";
import { Random } from "./random.js";
import { TextGenerator } from "./text.js";

export const MODEL = "claude-sonnet-4-5-20250929";
export const PROJECT = "/home/dev/shop";
export const START = Date.UTC(2026, 0, 5);

export interface Call {
  readonly id: string;
  readonly name: string;
  readonly input: object;
  readonly output: string;
  readonly failed: boolean;
  /** What the agent keeps for its screen. It often repeats the output, or holds the whole file. */
  readonly details: unknown;
}

export interface Reply {
  readonly thinking?: { readonly text: string; readonly signature: string };
  readonly text?: string;
  readonly calls: readonly Call[];
  readonly usage: { input: number; cacheRead: number; cacheWrite: number; output: number };
}

type ToolUse = Omit<Call, "id" | "failed">;

export class AgentSimulator {
  readonly random = new Random();
  readonly text = new TextGenerator(this.random);
  readonly #totals: Totals;
  /** Each tool is listed as often as it is used. */
  readonly #tools = [
    ...Array(8).fill(() => this.#bash()),
    ...Array(5).fill(() => this.#read()),
    ...Array(3).fill(() => this.#edit()),
    ...Array(2).fill(() => this.#grep()),
    ...Array(2).fill(() => this.#plan()),
  ] as (() => ToolUse)[];

  /** Every reply is added to these totals. */
  constructor(totals: Totals) {
    this.#totals = totals;
  }

  sessionBytes(): number {
    return this.random.size(100_000, 1_500_000);
  }

  turn(): { prompt: string; replies: Reply[] } {
    const working = Array.from({ length: this.random.size(1, 24) }, () => this.random.pick([1, 1, 1, 1, 1, 2, 1, 3]));
    return { prompt: this.text.prose(30, 900), replies: [...working, 0].map((calls) => this.#reply(calls)) };
  }

  #reply(calls: number): Reply {
    const { random, text } = this;
    const usage = {
      input: random.size(1, 40),
      cacheRead: random.size(12_000, 150_000),
      cacheWrite: random.size(100, 9000),
      output: random.size(40, 1500),
    };
    this.#totals.inputTokens += usage.input + usage.cacheRead + usage.cacheWrite;
    this.#totals.outputTokens += usage.output;
    this.#totals.toolCalls += calls;
    return {
      thinking: random.chance(0.33) ? { text: text.prose(100, 2000), signature: random.token(400) } : undefined,
      text: calls === 0 || random.chance(0.55) ? text.prose(40, calls ? 600 : 2500) : undefined,
      calls: Array.from({ length: calls }, () => this.#call()),
      usage,
    };
  }

  #call(): Call {
    const id = `toolu_01${this.random.token(22)}`;
    if (!this.random.chance(0.045)) return { id, failed: false, ...this.random.pick(this.#tools)() };
    const output = `Exit code 1\n${this.text.output(60, 3000)}`;
    return { id, failed: true, ...this.#bash(), output, details: `Error: ${output}` };
  }

  #bash(): ToolUse {
    const { random, text } = this;
    const command = random.pick([
      () => `npm test -- ${text.path()} 2>&1 | tail -${random.size(10, 200)}`,
      () => `git add ${text.path()} && git commit -m "Rename ${text.name()}"`,
      () => `grep -rn "${text.name()}" src | head -${random.size(10, 200)}`,
      () => `cat > ${text.path()} <<'END'\n${text.code(100, 4000)}\nEND`,
    ])();
    const stdout = text.output(20, 7000);
    return {
      name: "Bash",
      input: { command, description: `Look at the ${text.word()}` },
      output: stdout,
      details: { stdout, stderr: "", interrupted: false, isImage: false },
    };
  }

  #read(): ToolUse {
    const filePath = `${PROJECT}/${this.text.path()}`;
    const content = this.text.code(200, this.random.chance(0.2) ? 40_000 : 12_000);
    const lines = content.split("\n");
    return {
      name: "Read",
      input: { file_path: filePath },
      output: lines.map((line, index) => `${String(index + 1).padStart(6)}→${line}`).join("\n"),
      details: {
        type: "text",
        file: { filePath, content, numLines: lines.length, startLine: 1, totalLines: lines.length },
      },
    };
  }

  #edit(): ToolUse {
    const { text } = this;
    const filePath = `${PROJECT}/${text.path()}`;
    const [oldString, newString] = [text.code(60, 1200), text.code(80, 2500)];
    const [removed, added] = [oldString.split("\n"), newString.split("\n")];
    const lines = [...removed.map((line) => `-${line}`), ...added.map((line) => `+${line}`)];
    return {
      name: "Edit",
      input: { file_path: filePath, old_string: oldString, new_string: newString },
      output: `The file ${filePath} has been updated.`,
      details: {
        filePath,
        oldString,
        newString,
        originalFile: `${oldString}\n${text.code(3000, 45_000)}`,
        structuredPatch: [{ oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines }],
        userModified: false,
        replaceAll: false,
      },
    };
  }

  #grep(): ToolUse {
    const filenames = Array.from({ length: this.random.size(1, 40) }, () => this.text.path());
    return {
      name: "Grep",
      input: { pattern: this.text.name(), path: PROJECT, output_mode: "files_with_matches" },
      output: filenames.join("\n"),
      details: { mode: "files_with_matches", filenames, numFiles: filenames.length },
    };
  }

  #plan(): ToolUse {
    const todos = Array.from({ length: this.random.size(3, 9) }, () => {
      const name = this.text.name();
      const status = this.random.pick(["pending", "in_progress", "completed"]);
      return { content: `Change ${name}`, status, activeForm: `Changing ${name}` };
    });
    return {
      name: "TodoWrite",
      input: { todos },
      output: "The list is saved.",
      details: { oldTodos: todos, newTodos: todos },
    };
  }
}
