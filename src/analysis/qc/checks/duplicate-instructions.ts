import { createHash } from "node:crypto";
import { getOrCreate, groupBy, sum } from "../../../base/collections.js";
import { grouped } from "../../../base/words.js";
import type { Model } from "../../../model/document.js";
import { isPrompt, textOf } from "../../../model/messages.js";
import { maskSecrets } from "../../../privacy/masking.js";
import { defineBatchCheck, type Mark } from "../batch/check.js";
import { signatureOf } from "../batch/signature.js";
import { templatesOf } from "../batch/templates.js";
import type { Finding, Judgement } from "../check.js";
import { safeQuote } from "../masking.js";
import { ratio } from "../options.js";
import type { Cluster, Place } from "../result.js";

/** Sessions with one digest have one text, and so can share one of these. */
interface Instruction {
  readonly digest: string;
  readonly signature: string;
  readonly quote: string;
}

interface Opening {
  readonly place: Place;
  readonly instruction: Instruction;
}

export function toInstruction(text: string, model?: Model): Instruction {
  return {
    digest: createHash("sha256").update(text).digest().toString("base64", 0, 15),
    signature: signatureOf(maskSecrets(text)),
    quote: safeQuote(text, model),
  };
}

/** What a person opened the session with. A fork's opening is its origin's, and a subagent's was written by a model. */
function instructionOf(model: Model): Instruction | undefined {
  const {
    sessions: [session],
    agents,
    trajectories,
  } = model;
  if (session?.lifecycle === "forked" || session?.forkedFrom !== undefined) return undefined;
  if (agents[0]?.origin === "subagent") return undefined;
  for (const message of trajectories[0]?.messages ?? []) {
    if (message.inherited) return undefined;
    if (message.abandoned || !isPrompt(message)) continue;
    const text = textOf(message).replaceAll("\r\n", "\n").trim();
    if (text) return toInstruction(text, model);
  }
  return undefined;
}

/** Largest first, then earliest first. `openings` are in the batch's order. */
export function clustersOf(openings: readonly Opening[]): Cluster[] {
  const indexes = new Map<string, number>();
  const signatures: string[] = [];
  for (const { instruction } of openings) {
    if (!indexes.has(instruction.digest)) indexes.set(instruction.digest, signatures.push(instruction.signature) - 1);
  }
  const templates = templatesOf(signatures);
  const groups = groupBy(openings, ({ instruction }) => templates[indexes.get(instruction.digest) as number]);
  return [...groups.values()]
    .filter((group) => group.length > 1)
    .sort((a, b) => b.length - a.length)
    .map((group) => {
      const { digest, quote } = (group[0] as Opening).instruction;
      return {
        quote,
        size: group.length,
        exact: group.every(({ instruction }) => instruction.digest === digest),
        members: group.map(({ place }) => place),
      };
    });
}

function findingOf({ quote, size, exact, members }: Cluster): Finding {
  const count = grouped(size);
  const message = exact
    ? {
        en: `${count} sessions open with the same instruction. Keep one, or give each its own task.`,
        zh: `${count} 个会话的首条指令完全相同，请只保留一个，或改用不同的任务。`,
      }
    : {
        en: `${count} sessions open with one template, with a few words changed. Vary the tasks.`,
        zh: `${count} 个会话的首条指令套用同一模板，只改了几个词，请增加任务的多样性。`,
      };
  return { message, loc: (members[0] as Place).loc, quote };
}

/** The first session of a cluster repeats nothing. */
function judgeRepeats(clusters: readonly Cluster[], instructions: number, maxRate: number): Judgement {
  if (instructions === 0) {
    return { skip: { en: "No session opens with an instruction of its own.", zh: "没有会话带有自己的首条指令。" } };
  }
  const repeats = sum(clusters.map(({ size }) => size - 1));
  const measured = repeats / instructions;
  return {
    metrics: { measured, max: maxRate, unit: "ratio", repeats, instructions, clusters: clusters.length },
    findings: measured > maxRate ? clusters.map(findingOf) : [],
  };
}

function markOf({ size, members }: Cluster, cluster: number, place: Place, violated: boolean): Mark {
  const message = {
    en: `Its instruction is one of ${grouped(size)} that are alike. Give it a task of its own.`,
    zh: `首条指令与另外 ${grouped(size - 1)} 个会话雷同，请改用不同的任务。`,
  };
  const onlyWarns = !violated || place === members[0];
  return {
    finding: { message, loc: place.loc },
    metrics: { measured: size, max: 1, unit: "sessions" },
    cluster,
    onlyWarns,
  };
}

export const duplicateInstructions = defineBatchCheck({
  id: "duplicate-instructions",
  group: "batch",
  severity: "warning",
  title: { en: "Duplicate instructions", zh: "指令重复" },
  fault: { en: "Repeated instruction", zh: "指令重复" },
  about: {
    en: "Too many sessions open with an instruction that repeats an earlier one, exactly or as a template with a few words changed. Forks, subagents and sessions with no recorded prompt are left out.",
    zh: "过多会话的首条指令与之前的会话重复：完全相同，或套用同一模板、只改了几个词。分叉会话、子智能体以及未记录提问的会话不计入。",
  },
  options: { maxRate: ratio({ en: "Highest share of repeats", zh: "重复率上限" }, 0.5, 0.2, 0.05) },
  factsOf: ({ model }) => ({ instruction: model && instructionOf(model) }),
  start({ maxRate }) {
    const openings: Opening[] = [];
    const known = new Map<string, Instruction>();
    const places = new Map<number, Place>();
    return {
      add({ index, place, instruction }) {
        if (!instruction) return;
        places.set(index, place);
        // The first of each is copied, since a slice of a text keeps the whole text in memory.
        openings.push({
          place,
          instruction: getOrCreate(known, instruction.digest, () => structuredClone(instruction)),
        });
      },
      judge() {
        const clusters = clustersOf(openings);
        const judgement = judgeRepeats(clusters, openings.length, maxRate);
        const violated = "findings" in judgement && judgement.findings.length > 0;
        const numbers = new Map(clusters.flatMap(({ members }, number) => members.map((place) => [place, number])));
        return {
          judgement,
          clusters,
          markOf(index) {
            const place = places.get(index) as Place;
            const number = numbers.get(place);
            return number === undefined ? undefined : markOf(clusters[number] as Cluster, number, place, violated);
          },
        };
      },
    };
  },
});
