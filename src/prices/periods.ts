// Which of a model's bundled prices held at a time.
import type { ConditionalPrice, ModelPrice } from "@pydantic/genai-prices";

type Constraint = ConditionalPrice["constraint"];

/** The data can give a price a date or hours, and not both. Its comments say the rest. */
const DEEPSEEK_WEEKENDS = { models: /^deepseek-(?:v4|flash)/, since: "2026-08-23" };

const startOf = (constraint: Constraint): string => (constraint?.type === "start_date" ? constraint.start_date : "");

/** With no hour in UTC the daytime price holds, which is the one with hours. */
function isWithinHours(constraint: Constraint, time: string | undefined): boolean {
  if (constraint?.type !== "time_of_date") return false;
  if (!time?.endsWith("Z")) return true;
  const clock = (text: string): number => new Date(`2000-01-02T${text}`).getTime() % 86_400_000;
  const [now, start, end] = [clock(time.slice(11)), clock(constraint.start_time), clock(constraint.end_time)];
  return start <= end ? now >= start && now < end : now >= start || now < end;
}

function isOffPeakDay(id: string, time: string | undefined): boolean {
  if (time === undefined || time < DEEPSEEK_WEEKENDS.since || !DEEPSEEK_WEEKENDS.models.test(id)) return false;
  // The peak hours fall on the same day in UTC as in Beijing.
  return new Date(time.slice(0, 10)).getUTCDay() % 6 === 0;
}

/** With no date, the latest price holds. */
export function standardAt(id: string, periods: readonly ConditionalPrice[], time?: string): ModelPrice | undefined {
  const dated = periods.filter(({ constraint }) => constraint?.type !== "time_of_date");
  const current = dated.findLast(({ constraint }) => time === undefined || time >= startOf(constraint));
  const peak = periods.findLast(({ constraint }) => isWithinHours(constraint, time));
  if (!peak || isOffPeakDay(id, time)) return current?.prices;
  // Hours belong to the latest date. The first price was flat, and the peak rates of those between are not listed.
  if (current === dated.at(-1)) return peak.prices;
  return current === dated[0] ? current?.prices : undefined;
}

/** A service's first date is the day on which its rate was checked. It holds for the standard price of that day. */
export function variantAt(
  id: string,
  periods: readonly ConditionalPrice[],
  variants: readonly ConditionalPrice[],
  time?: string,
): ModelPrice | undefined {
  const byDate = variants.toSorted((a, b) => startOf(a.constraint).localeCompare(startOf(b.constraint), "en"));
  const variant = byDate.findLast(({ constraint }) => time === undefined || time >= startOf(constraint)) ?? byDate[0];
  const since = startOf(variant?.constraint);
  const holds = !since || standardAt(id, periods, since) === standardAt(id, periods, time);
  return holds ? variant?.prices : undefined;
}
