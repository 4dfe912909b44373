// The statistics of a batch. Totals add up in any order.

import { mapValues } from "../../base/collections.js";
import type { Pricing } from "../../prices/cost.js";
import type { Prices } from "../../prices/prices.js";
import { maskSecrets } from "../../privacy/secrets.js";
import type { Aggregation } from "../aggregation.js";
import type { Stats } from "./report.js";
import { toStats } from "./report.js";
import { type Row, Rows } from "./rows.js";
import type { DriftRow, ModelRow, SourceRow, ToolRow, Totals } from "./totals.js";
import { totalsOf } from "./totals.js";

export interface StatsSettings {
  /** The user's own list. Without one, the bundled prices are used. */
  readonly prices?: Prices;
  readonly pricing: Pricing;
  readonly forced: boolean;
}

class TotalsSum {
  readonly #sources = new Rows<SourceRow>("source");
  readonly #tools = new Rows<ToolRow>("source", "tool");
  readonly #models = new Rows<ModelRow>("source", "model");
  readonly #drift = new Rows<DriftRow>("source", "face", "producerVersion", "level", "type");

  add({ sources, tools, models, drift }: Totals): this {
    for (const row of sources) this.#sources.add(row);
    for (const row of tools) this.#tools.add(row);
    for (const row of models) this.#models.add(row);
    for (const row of drift) this.#drift.add(row);
    return this;
  }

  get totals(): Totals {
    return {
      sources: this.#sources.list(),
      tools: this.#tools.list(),
      models: this.#models.list(),
      drift: this.#drift.list(),
    };
  }
}

function maskRow<Shape extends Row>(row: Shape): Shape {
  return mapValues(row, (cell) => (typeof cell === "string" ? maskSecrets(cell) : cell)) as Shape;
}

/** The names of tools, models and types are the input's own text. Rows that then read alike become one. */
function withoutSecrets({ sources, tools, models, drift }: Totals): Totals {
  return new TotalsSum().add({
    sources,
    tools: tools.map(maskRow),
    models: models.map(maskRow),
    drift: drift.map(maskRow),
  }).totals;
}

export const STATISTICS: Aggregation<StatsSettings, Totals, Stats> = {
  factsOf: (reading, { prices }) => totalsOf(reading, prices),
  start({ forced, pricing }) {
    const sum = new TotalsSum();
    const merged = (): Totals => withoutSecrets(sum.totals);
    return { add: (totals) => sum.add(totals), merged, report: () => toStats(merged(), forced, pricing) };
  },
};
