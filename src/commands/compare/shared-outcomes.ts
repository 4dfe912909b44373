// One file of outcomes for both sides. A row that fitted a run of each would make the two sides equal.
import type { Batch } from "../../analysis/compare/comparison.js";
import type { Both } from "../../analysis/compare/report.js";
import { UsageError, type Warn } from "../../base/errors.js";
import { Claims, claimOf, type RowList } from "../../inspect/outcomes/claims.js";

/** An input that is on both sides is one run, and may take its row twice. */
export function checkSharedOutcomes({ a, b }: Both<Batch>, rows: RowList, onWarning: Warn | undefined): void {
  const claims = new Claims(rows);
  const [ofA = [], ofB = []] = [a, b].map(({ entries, skipped }) =>
    [...entries, ...skipped].flatMap((item) => claimOf(item, rows.file) ?? []),
  );
  const inputs = new Map(ofA.map(({ row, input }) => [row, input]));
  const inA = new Set(ofA.map(({ input }) => input));
  const onlyInB = ofB.filter(({ input }) => !inA.has(input));
  const twice = onlyInB.find(({ row }) => inputs.has(row));
  if (twice)
    throw new UsageError({
      en: `${twice.row} fits a run of each side, in ${inputs.get(twice.row)} and ${twice.input}. Give each side its own file, with --outcomes-a and --outcomes-b.`,
      zh: `${twice.row} 与两侧各一条轨迹都相符，分别在 ${inputs.get(twice.row)} 和 ${twice.input} 中。请用 --outcomes-a 和 --outcomes-b 为两侧各指定一个文件。`,
    });
  for (const claim of [...ofA, ...onlyInB]) claims.note({ claim });
  claims.reportUnused(onWarning);
}
