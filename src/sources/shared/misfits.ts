import { asString, type JsonObject } from "../../base/json.js";
import { type Block, callsIn } from "../../builder/parts.js";
import type { Head } from "../../input/head.js";
import type { Veto } from "../../match/engine.js";
import { listedCalls, responseKey } from "./row-fields.js";
import { isNameless, type PlainRun, type RunFormat, runsIn } from "./runs.js";

/** The blocks that the reader makes of a message, with its calls and without its results. */
export type BlocksOf = (message: JsonObject) => readonly Block[];

/** What the reader would make of one run. */
interface Tally {
  readCalls: number;
  namelessCalls: number;
  /** Calls and results in a block or under a key that the reader does not know. */
  unreadCalls: number;
  knownBlocks: number;
  unknownBlocks: number;
  readonly hasResponse: boolean;
}

const ABOUT_TOOLS = /tool|function|call/i;

/** Providers add kinds of media to a format without making it another. */
const MEDIA = /image|video|audio/i;

function countOf(block: NonNullable<Block>): Exclude<keyof Tally, "hasResponse"> {
  if (block.partType === "tool_use") return isNameless(block) ? "namelessCalls" : "readCalls";
  if (block.partType !== "unknown") return "knownBlocks";
  const type = asString(block.type) ?? "";
  if (ABOUT_TOOLS.test(type)) return "unreadCalls";
  return MEDIA.test(type) ? "knownBlocks" : "unknownBlocks";
}

function tallyOf({ row, messages }: PlainRun, blocksOf: BlocksOf): Tally {
  const hasResponse = responseKey(row) !== undefined;
  const tally = { readCalls: 0, namelessCalls: 0, unreadCalls: 0, knownBlocks: 0, unknownBlocks: 0, hasResponse };
  for (const message of messages) {
    const blocks = blocksOf(message);
    for (const block of blocks) if (block) tally[countOf(block)]++;
    if (callsIn(blocks).length === 0 && listedCalls(message)) tally.unreadCalls++;
  }
  return tally;
}

interface Misfit extends Omit<Veto<Head>, "test"> {
  isShownBy(run: Tally): boolean;
  /** A run may also show neither, as one without calls says nothing of how calls are written. */
  isBeliedBy(run: Tally): boolean;
}

const MISFITS: readonly Misfit[] = [
  {
    id: "nameless-calls",
    origin: "calls of which most have no name, as in Inspect and AgentDojo",
    because: {
      en: "its tool calls have no name where that format puts it",
      zh: "其工具调用的名称不在该格式规定的位置",
    },
    isShownBy: (run) => run.namelessCalls > run.readCalls,
    isBeliedBy: (run) => run.readCalls > 0,
  },
  {
    id: "unread-calls",
    origin: "calls of which most are under an unknown type or key, as in the AI SDK",
    because: {
      en: "its tool calls are under a type or a key that this format does not have",
      zh: "其工具调用所用的类型或键是该格式没有的",
    },
    isShownBy: (run) => run.unreadCalls > run.readCalls,
    isBeliedBy: (run) => run.readCalls > 0,
  },
  {
    id: "unknown-blocks",
    origin: "blocks of which at least half are unknown, as in Bedrock's Converse",
    because: { en: "half or more of its blocks are not in that format", zh: "其内容块有一半或更多不符合该格式" },
    isShownBy: (run) => run.unknownBlocks > 1 && run.unknownBlocks >= run.knownBlocks + run.readCalls,
    isBeliedBy: () => true,
  },
  {
    id: "response",
    origin: "a model's response beside the messages, as in LiteLLM's logs",
    because: {
      en: "a whole response lies beside its messages, as in a log of requests",
      zh: "其消息旁边还有完整的响应，更像请求日志",
    },
    isShownBy: (run) => run.hasResponse,
    isBeliedBy: () => true,
  },
];

/** Up to this share of a data set's rows, or a single one, are only bad rows. */
const BAD_ROWS = 0.1;

function isTypical(misfit: Misfit, runs: readonly Tally[]): boolean {
  const shown = runs.filter(misfit.isShownBy).length;
  const belied = runs.filter((run) => !misfit.isShownBy(run) && misfit.isBeliedBy(run)).length;
  return shown > belied && (shown === runs.length || shown > Math.max(1, runs.length * BAD_ROWS));
}

/** The vetoes for each face of a generic source. */
export function misfitVetoes(format: RunFormat, blocksOf: BlocksOf): Veto<Head>[] {
  const tallies = new WeakMap<Head, readonly Tally[]>();
  const talliesOf = (head: Head): readonly Tally[] => {
    const runs = tallies.get(head) ?? Array.from(runsIn(head, format), (run) => tallyOf(run, blocksOf));
    tallies.set(head, runs);
    return runs;
  };
  return MISFITS.map((misfit) => {
    const { id, origin, because } = misfit;
    return { id, origin, because, test: (head) => isTypical(misfit, talliesOf(head)) };
  });
}
