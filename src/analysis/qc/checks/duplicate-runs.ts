import { describeLoc, type Loc } from "../../../model/values.js";
import { defineBatchCheck, type Mark, type WholeBatch } from "../batch/check.js";
import type { Member } from "../batch/member.js";
import type { Place } from "../result.js";

/** With the path by which the batch knows its file. */
export const fullLoc = ({ input, loc }: Place): Loc =>
  input.endsWith(loc.file) ? { ...loc, file: input } : { file: input };

export function nameOf(place: Place): string {
  const { line, pointer } = place.loc;
  return line === 1 && !pointer ? place.input : describeLoc(fullLoc(place));
}

const ONE_FAULT = { measured: 1, max: 0 };

export function markOfCopy({ copies }: WholeBatch, member: Member): Mark | undefined {
  const copy = copies.get(member);
  if (!copy) return undefined;
  const name = nameOf(copy.original);
  const message = copy.isPartial
    ? {
        en: `It is a copy of the start of ${name}, with no work of its own. Remove it.`,
        zh: `这条轨迹是 ${name} 前一部分的副本，没有自己的内容，请删除。`,
      }
    : {
        en: `It is a copy of ${name}, with no work of its own. Remove it.`,
        zh: `这条轨迹是 ${name} 的副本，没有自己的内容，请删除。`,
      };
  return { finding: { message, loc: member.place.loc }, metrics: ONE_FAULT, copyOf: copy.original };
}

function markOfSeen({ earlier }: WholeBatch, member: Member): Mark | undefined {
  const delivery = earlier?.withRun(member);
  if (delivery === undefined) return undefined;
  const message = {
    en: `It is a copy of a run that was accepted before, in delivery ${delivery} of the seen file. Remove it.`,
    zh: `这条轨迹与此前已接收的一条重复（接收记录中的第 ${delivery} 批），请删除。`,
  };
  return { finding: { message, loc: member.place.loc }, metrics: ONE_FAULT };
}

export const duplicateRuns = defineBatchCheck({
  id: "duplicate-runs",
  group: "batch",
  severity: "fatal",
  title: { en: "Duplicate runs", zh: "轨迹重复" },
  fault: { en: "Copy of another run", zh: "轨迹重复提交" },
  about: {
    en: "The run is a copy of another, whole or in part, under any name, ids and times, or of one in the file of `--seen`. One of the copies is accepted. Forks with work of their own and other trials of a task are no copies.",
    zh: "该轨迹是本批次另一条轨迹（或 `--seen` 记录中已接收的轨迹）的完整或部分副本，改了文件名、ID 或时间也算。多份副本中只接收一份。有自己内容的分叉会话、同一任务的其他试验不算副本。",
  },
  options: {},
  onlyMarks: true,
  judge: (batch) => ({ markOf: (member) => markOfCopy(batch, member) ?? markOfSeen(batch, member) }),
});
