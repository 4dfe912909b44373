import type { JSX } from "preact";
import { UNKNOWN_NAME } from "../../../src/reports/stats-headings.js";
import { agentOf, NO_SOURCE } from "../../sessions/entries.js";
import { NO_FILTERS, queryOf, type Selection } from "../../sessions/selection.js";
import { hrefOf } from "../../shell/route.js";
import type { ViewProps } from "../../shell/view.js";
import { t } from "../../ui/preferences.js";

/** The names in the statistics, as links to the sessions that they stand for. */
export interface Names {
  link(filters: Selection, text: string): JSX.Element;
  source(id: string | null): JSX.Element;
  model(name: string | null, source: string): JSX.Element | string;
}

export function namesFor({ job, catalogue, entries }: ViewProps): Names {
  const link: Names["link"] = (filters, text) => (
    <a href={hrefOf({ job: job.id, view: "sessions" }, queryOf({ ...NO_FILTERS, ...filters }))}>{text}</a>
  );
  // The list knows only the models of main threads.
  const listed = new Set(
    entries.flatMap(({ models, inspection }) => models.map((name) => `${inspection.source} ${name}`)),
  );
  return {
    link,
    source: (id) => link({ source: id ?? NO_SOURCE }, agentOf(catalogue.sources, id)),
    model(name, source) {
      if (name === null) return t(UNKNOWN_NAME);
      return listed.has(`${source} ${name}`) ? link({ model: name, source }, name) : name;
    },
  };
}
