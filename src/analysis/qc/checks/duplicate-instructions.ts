import { sum } from "../../../base/collections.js";
import type { Wording } from "../../../base/languages.js";
import { grouped } from "../../../base/words.js";
import { defineBatchCheck, type Mark, type WholeBatch } from "../batch/check.js";
import { groupsOf, type Opening } from "../batch/clusters.js";
import type { Member } from "../batch/member.js";
import type { Finding, Judgement } from "../check.js";
import { ratio } from "../options.js";
import type { Cluster } from "../result.js";
import { nameOf } from "./duplicate-runs.js";

/** Sessions that open alike, or one that opens as an earlier delivery's did. */
interface Repeat extends Cluster {
  readonly openings: readonly Opening[];
  /** The one that repeats nothing, unless an earlier delivery had the instruction. */
  readonly first: Opening;
  readonly delivery?: number;
}

/** A copy fails as such, and does not count again here. */
function openingsOf({ members, copies, earlier }: WholeBatch): Opening[] {
  const isOwn = (member: Member): boolean => !copies.has(member) && earlier?.withRun(member) === undefined;
  return members.filter((member): member is Opening => member.instruction !== undefined && isOwn(member));
}

function repeatsAmong(all: readonly Opening[], { instructions, earlier }: WholeBatch): Repeat[] {
  return groupsOf(all, instructions).flatMap(({ members: openings, quote }) => {
    const [delivery] = openings.flatMap((opening) => earlier?.withInstruction(opening) ?? []);
    if (openings.length === 1 && delivery === undefined) return [];
    const first = openings.find(({ passed }) => passed) ?? (openings[0] as Opening);
    const exact = openings.every(({ instruction }) => instruction === first.instruction);
    const members = openings.map(({ place }) => place);
    return { quote: quote(), size: members.length, exact, members, openings, first, delivery };
  });
}

const seenBefore = (delivery: number): Wording => ({
  en: `The instruction repeats one that was accepted before, in delivery ${delivery} of the seen file. Use a new task.`,
  zh: `首条指令与此前已接收的轨迹雷同（接收记录中的第 ${delivery} 批），请改用新的任务。`,
});

function findingOf({ quote, size, exact, first, delivery }: Repeat): Finding {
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
  return { message: delivery === undefined ? message : seenBefore(delivery), loc: first.place.loc, quote };
}

function judgeRepeats(found: readonly Repeat[], instructions: number, maxRate: number): Judgement {
  if (instructions === 0) {
    return { skip: { en: "No session opens with an instruction of its own.", zh: "没有会话带有自己的首条指令。" } };
  }
  const repeats = sum(found.map(({ size, delivery }) => (delivery === undefined ? size - 1 : size)));
  const measured = repeats / instructions;
  const clusters = found.filter(({ size }) => size > 1).length;
  return {
    metrics: { measured, max: maxRate, unit: "ratio", repeats, instructions, clusters },
    findings: measured > maxRate ? found.map(findingOf) : [],
  };
}

function messageOf({ size, exact, first, delivery }: Repeat, member: Member): Wording {
  if (delivery !== undefined) return seenBefore(delivery);
  const [count, name] = [grouped(size), nameOf(first.place)];
  const alike = exact
    ? { en: `${count} sessions open with this instruction`, zh: `共 ${count} 个会话的首条指令完全相同` }
    : { en: `${count} sessions open with this template`, zh: `共 ${count} 个会话的首条指令套用同一模板` };
  return member === first
    ? { en: `${alike.en}, and this is the first.`, zh: `${alike.zh}，这是其中的第一个。` }
    : {
        en: `${alike.en}, and the first is ${name}. Give this one a task of its own.`,
        zh: `${alike.zh}，第一个是 ${name}。请改用不同的任务。`,
      };
}

/** Only a batch over its bound fails its repeats. */
function markOf(repeat: Repeat, number: number, member: Member, violated: boolean): Mark {
  const { size, first, delivery } = repeat;
  return {
    finding: { message: messageOf(repeat, member), loc: member.place.loc },
    metrics: { measured: delivery === undefined ? size : size + 1, max: 1, unit: "sessions" },
    onlyWarns: !violated || (member === first && delivery === undefined),
    ...(size > 1 && { cluster: number }),
  };
}

export const duplicateInstructions = defineBatchCheck({
  id: "duplicate-instructions",
  group: "batch",
  severity: "warning",
  title: { en: "Duplicate instructions", zh: "指令重复" },
  fault: { en: "Repeated instruction", zh: "指令重复" },
  about: {
    en: "Too many sessions open with an instruction that repeats an earlier one, exactly or as a template with a few words changed. Text that a harness puts around every task does not count. Copies, forks, subagents and sessions with no recorded prompt are left out.",
    zh: "过多会话的首条指令与之前的会话重复：完全相同，或套用同一模板、只改了几个词。框架加在每个任务前后的固定文字不参与比较。副本、分叉会话、子智能体以及未记录提问的会话不计入。",
  },
  options: { maxRate: ratio({ en: "Highest share of repeats", zh: "重复率上限" }, 0.5, 0.2, 0.05) },
  judge(batch, { maxRate }) {
    const openings = openingsOf(batch);
    const repeats = repeatsAmong(openings, batch);
    const judgement = judgeRepeats(repeats, openings.length, maxRate);
    const violated = "findings" in judgement && judgement.findings.length > 0;
    const numbers = new Map<Member, number>();
    for (const [number, repeat] of repeats.entries()) for (const member of repeat.openings) numbers.set(member, number);
    return {
      judgement,
      // The largest come first, so each keeps its number.
      clusters: repeats.flatMap(({ quote, size, exact, members }) => (size > 1 ? { quote, size, exact, members } : [])),
      markOf(member) {
        const number = numbers.get(member);
        return number === undefined ? undefined : markOf(repeats[number] as Repeat, number, member, violated);
      },
    };
  },
});
