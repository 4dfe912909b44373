// Reads what a call used, under any of the names in usage-names.ts.
import { groupBy } from "../../base/collections.js";
import { asCount, asName, asNumber, isObject, type JsonObject } from "../../base/json.js";
import { ALL_INSIDE, type Convention, conventionByTotal, inputOf, outputOf } from "../../builder/usage/conventions.js";
import type { Message } from "../../model/metamodel.js";
import { addCounts } from "../../model/usage.js";
import { SERVICES, type Service, type Usage } from "../../model/values.js";
import { CONTAINERS, USAGE_NAMES, type UsageField } from "./usage-names.js";

type Words = "tier" | "speed" | "region";
type Found = { [Field in UsageField]?: Field extends Words ? string : number };

const FIELDS = new Map(
  Object.entries(USAGE_NAMES).flatMap(([field, names]) => names.map((name) => [name as string, field as UsageField])),
);
const WHOLES = new Set<UsageField | undefined>(["prompt", "input", "output", "total"]);
const CONTAINER = new RegExp(`^(?:(?:${CONTAINERS.toSorted((a, b) => b.length - a.length).join("|")})_)+`);

/** A key, at its place in a usage. Each is worked out once, since a log repeats the same few. */
interface Key {
  readonly path: string;
  readonly field: UsageField | undefined;
  readonly inner: Map<string, Key>;
}

const ROOT: Key = { path: "", field: undefined, inner: new Map() };
const [MOST_KEYS, LONGEST_PATH] = [2000, 100];
let keptKeys = 0;

function newKey(outer: Key, name: string): Key {
  const snake = name.slice(0, LONGEST_PATH).replace(/(?<=[a-z])(?=[A-Z\d])|\./g, "_");
  const path = `${outer.path}${outer.path && "_"}${snake.toLowerCase()}`;
  const bare = path.replace(CONTAINER, "");
  const field = FIELDS.get(bare);
  const key = { path, field: bare !== path && WHOLES.has(field) ? undefined : field, inner: new Map() };
  if (name.length < LONGEST_PATH && keptKeys++ < MOST_KEYS) outer.inner.set(name, key);
  return key;
}

/** Where two names give one count, the one that a producer left at 0 loses. */
function find(object: JsonObject, outer: Key, found: Found): Found {
  for (const name in object) {
    const value = object[name];
    const key = outer.inner.get(name) ?? newKey(outer, name);
    const { field } = key;
    if (isObject(value)) {
      if (key.path.length < LONGEST_PATH) find(value, key, found);
    } else if (field === "tier" || field === "speed" || field === "region") found[field] = asName(value);
    else if (field !== undefined) {
      const count = asCount(value);
      if (count !== undefined && count >= (found[field] ?? 0)) found[field] = count;
    }
  }
  return found;
}

const STANDARD = new Set([
  ...["standard", "default", "auto", "unspecified", "on_demand", "traffic_type_unspecified"],
  ...["global", "not_available"],
]);

/** The provider's own word for a tier or a speed. */
function serviceNamed(word: unknown): Service | undefined {
  if (word === undefined || word === "standard") return undefined;
  const plain = asName(word)?.toLowerCase();
  if (plain === undefined || STANDARD.has(plain)) return undefined;
  return SERVICES.find((service) => plain === service || plain === `on_demand_${service}`) ?? "other";
}

function serviceIn({ tier, speed, region, priority, flex }: Found): Service | undefined {
  const byCount = priority !== undefined ? "priority" : flex !== undefined ? "flex" : undefined;
  const ofTier = serviceNamed(tier) ?? byCount;
  const ofSpeed = serviceNamed(speed);
  const service = ofTier && ofSpeed && ofTier !== ofSpeed ? "other" : (ofTier ?? ofSpeed);
  if (serviceNamed(region) === undefined) return service;
  return service ? "other" : "regional";
}

function countsOf(found: Found): Usage {
  const { prompt, input = prompt, toolInput = 0, cacheRead, moreCacheRead = 0 } = found;
  const { cacheWrite, cacheWrite5m, cacheWrite1h = 0 } = found;
  const whole = prompt || input;
  const byLifetime = cacheWrite5m === undefined && cacheWrite !== undefined ? 0 : (cacheWrite5m ?? 0) + cacheWrite1h;
  return {
    inputTokens: whole === undefined ? undefined : whole + toolInput,
    outputTokens: found.output,
    cacheReadTokens: cacheRead === undefined ? undefined : cacheRead + moreCacheRead,
    cacheWriteTokens: byLifetime > (cacheWrite ?? 0) ? byLifetime : cacheWrite,
    cacheWrite1hTokens: cacheWrite1h || undefined,
    cacheReadOrWriteTokens: found.cacheReadOrWrite,
    reasoningTokens: found.reasoning,
    webSearches: found.webSearches || undefined,
    estimated: undefined,
    incomplete: undefined,
    service: serviceIn(found),
    statedCostUsd: undefined,
  };
}

/** The counts as they are written, for a reader that settles their convention itself. */
export const writtenUsage = (value: unknown): Usage => (isObject(value) ? countsOf(find(value, ROOT, {})) : {});

/** `usual` is the source's convention. It holds unless the usage's own total shows another. */
export function readUsage(value: unknown, usual: Convention = ALL_INSIDE): Usage {
  if (!isObject(value)) return {};
  const found = find(value, ROOT, {});
  const usage = countsOf(found);
  const presumed = found.prompt ? { reasoning: usual.reasoning } : usual;
  const convention = found.total ? conventionByTotal(usage, found.total, presumed) : presumed;
  usage.inputTokens = inputOf(usage, convention);
  usage.outputTokens = outputOf(usage, convention);
  // Some agents estimate the reasoning from its text, and so can exceed the count that it is part of.
  const isEstimate = (usage.reasoningTokens ?? 0) > (usage.outputTokens ?? Infinity);
  if (isEstimate && found.total === addCounts(usage.inputTokens, usage.outputTokens)) usage.reasoningTokens = undefined;
  return usage;
}

/** The members whose keys start with `prefix`, without it. */
export function prefixed(object: JsonObject, prefix: string): JsonObject {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) =>
      key.startsWith(prefix) ? [[key.slice(prefix.length), value]] : [],
    ),
  );
}

/** A cost in US dollars. Agents write 0 where they have no price. */
export function asCost(value: unknown): number | undefined {
  const amount = asNumber(value);
  return amount !== undefined && amount > 0 ? amount : undefined;
}

/** `usage`, with the cost and the service that its source records beside it. */
export function billed<Given extends Usage | undefined>(usage: Given, cost: unknown, tier?: unknown): Given {
  const [statedCostUsd, service] = [asCost(cost), serviceNamed(tier)];
  if (!usage || (statedCostUsd ?? service) === undefined) return usage;
  return { ...usage, statedCostUsd: statedCostUsd ?? usage.statedCostUsd, service: service ?? usage.service };
}

/** Equal for two records of one model call. */
export function countsKey(usage: Usage | undefined): string {
  return `${usage?.inputTokens} ${usage?.outputTokens}`;
}

/** Matches usage records that have no reply id: returns the earliest reply with equal counts, each reply once. */
export function replyTaker(replies: readonly Message[]): (usage: Usage) => Message | undefined {
  const untaken = groupBy(replies.toReversed(), ({ usage }) => countsKey(usage));
  return (usage) => untaken.get(countsKey(usage))?.pop();
}
