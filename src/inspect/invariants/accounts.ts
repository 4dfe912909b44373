// Invariants on bookkeeping: evidence and locations can be traced, and the ledger and the usage add up.
import { sum } from "../../base/collections.js";
import { CLASS_NAMES, type Message } from "../../model/metamodel.js";
import type { Loc } from "../../model/values.js";
import type { Invariant } from "./contract.js";

type Placed = { readonly loc: Loc };

const hasNoPlace = ({ loc }: Placed): boolean =>
  loc.line === undefined && loc.pointer === undefined && loc.row === undefined;

function partExceedsTotal({ usage }: Message): boolean {
  if (!usage || usage.estimated) return false;
  const cached = (usage.cacheReadTokens ?? 0) + (usage.cacheWriteTokens ?? 0);
  return cached > (usage.inputTokens ?? cached) || (usage.reasoningTokens ?? 0) > (usage.outputTokens ?? Infinity);
}

export const ACCOUNTS: readonly Invariant[] = [
  {
    id: "I17",
    severity: "ERROR",
    statement: "The evidence of every finding is in the model.",
    check({ elements, positions }, report) {
      for (const { evidence, loc } of elements.AnalysisRecord) {
        if (evidence.some((id) => !positions.Part.has(id)))
          report({ en: "a finding cites a part that is not there", zh: "有问题引用了不存在的 Part" }, loc);
      }
    },
  },
  {
    id: "I18",
    severity: "ERROR",
    statement: "The ledger adds up, and every element points to a place in the input.",
    check({ model, elements }, report) {
      const { total, mapped, noise, repeated, unknown, damaged, noiseTypes, unknownTypes, damagedTypes } = model.ledger;
      const addsUp =
        total === mapped + noise + repeated + unknown + damaged &&
        noise === sum(Object.values(noiseTypes)) &&
        unknown === sum(unknownTypes.map(({ count }) => count)) &&
        damaged === sum(damagedTypes.map(({ count }) => count));
      if (!addsUp)
        report({ en: "the ledger does not add up", zh: "各类记录数之和与总数不符" }, model.trajectories[0]?.loc);
      for (const name of CLASS_NAMES) {
        for (const { loc } of (elements[name] as Placed[]).filter(hasNoPlace))
          report({ en: `a ${name} has no line, pointer or row`, zh: `有一个 ${name} 没有行号、指针或数据行` }, loc);
      }
    },
  },
  {
    id: "I19",
    severity: "WARNING",
    statement: "Cached tokens fit inside the input count, and reasoning tokens inside the output count.",
    check({ elements }, report) {
      for (const { loc } of elements.Message.filter(partExceedsTotal))
        report({ en: "cached or reasoning tokens exceed their total", zh: "缓存或思考的 token 数超过了总数" }, loc);
    },
  },
];
