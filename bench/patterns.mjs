// Measures how each regular expression's time grows, up to a line of 10 MB. Run it with `node bench/patterns.mjs [PATH…]`.
import { createContext, Script } from "node:vm";
import { collectPatterns } from "./patterns/collect.mjs";
import { inputsFor } from "./patterns/inputs.mjs";

const LENGTHS = [1e4, 1e5, 1e6, 1e7];
/** These see only words, keys and values of at most 16,384 characters, so they are spared the two greatest lengths. */
const SHORT_TEXTS_ONLY =
  /^src\/privacy\/secrets\/(dummies|jwts|private-keys|provider-keys|randomness|references|values|webhooks)\.ts/;
/** Every input is tried at this length, and the slowest goes on to the others. */
const TRIAL_LENGTH = 4000;
/** For ten times the text, linear time is 10 times as long, and quadratic time 100 times. */
const MOST_GROWTH = 40;
/** Shorter times are mostly noise. */
const LEAST_MILLISECONDS = 200;

// Only a script with a timeout can stop a match that would never end.
const context = createContext();
const search = new Script("pattern.lastIndex = 0; pattern.sticky ? pattern.test(text) : text.replace(pattern, '')");

/** Processor time, which other work on the machine disturbs least. */
function milliseconds(pattern, { prefix, pump, suffix }, length) {
  const text = [prefix, pump.repeat(Math.ceil(length / pump.length)), suffix].join("");
  Object.assign(context, { pattern, text });
  const before = process.cpuUsage();
  search.runInContext(context, { timeout: 30_000 + length / 50 });
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** The time at the greatest length. Growth that is too steep is measured again before it counts. */
function measureGrowth(lengths, time) {
  let last = time(lengths[0] / 10);
  for (const length of lengths) {
    const tooSteep = (now) => now > LEAST_MILLISECONDS && now > MOST_GROWTH * last;
    let now = time(length);
    if (tooSteep(now) && now < 5 * LEAST_MILLISECONDS) now = Math.min(now, time(length));
    if (tooSteep(now)) throw new Error(`${Math.round(now / last)} times as long at ${length} as at ${length / 10}`);
    last = now;
  }
  return last;
}

function measure({ source, flags }, lengths) {
  // Any pattern may be given to `split`, which goes on past the first match.
  const pattern = new RegExp(source, /[gy]/.test(flags) ? flags : `${flags}g`);
  const inputs = inputsFor({ source, flags });
  let input;
  const timeOf = (given, length) => {
    input = given;
    return milliseconds(pattern, input, length);
  };
  try {
    const trials = inputs.map((each) => ({ each, time: timeOf(each, TRIAL_LENGTH) })).sort((a, b) => b.time - a.time);
    // A stall of the machine could make any input look slowest, so the five slowest are timed again.
    const [slowest] = trials
      .slice(0, 5)
      .map(({ each, time }) => ({ each, time: Math.min(time, timeOf(each, TRIAL_LENGTH)) }))
      .sort((a, b) => b.time - a.time);
    const time = slowest ? measureGrowth(lengths, (length) => timeOf(slowest.each, length)) : 0;
    const deep = inputs.filter(({ deep }) => deep).map((each) => timeOf(each, lengths.at(-1)));
    return { time: Math.max(time, ...deep), inputs: inputs.length, input: slowest?.each };
  } catch ({ message }) {
    return { fault: message, inputs: inputs.length, input };
  }
}

function show({ place, source, flags, input: { prefix, pump, suffix } }, verdict) {
  const [before, repeated, after] = [prefix, pump, suffix].map((text) => JSON.stringify(text));
  console.log(`${place}  /${source.slice(0, 100)}/${flags}\n  ${verdict}: ${before} + ${repeated}… + ${after}`);
}

const paths = process.argv.slice(2);
const isChosen = (place) => paths.length === 0 || paths.some((path) => place.startsWith(path));
const { patterns, unseen } = await collectPatterns();
const measured = new Map();
const results = patterns
  .filter(({ place }) => isChosen(place))
  .map((pattern) => {
    const lengths = SHORT_TEXTS_ONLY.test(pattern.place) ? LENGTHS.slice(0, -2) : LENGTHS;
    const key = `${pattern.source}/${pattern.flags}/${lengths}`;
    if (!measured.has(key)) measured.set(key, measure(pattern, lengths));
    const result = { ...pattern, ...measured.get(key) };
    if (result.fault) show(result, `MISSED, ${result.fault}`);
    return result;
  });
const missed = unseen.filter(isChosen);
for (const place of missed) console.log(`${place}\n  MISSED, never built: add a call in bench/patterns/collect.mjs`);

const linear = results.filter(({ fault }) => !fault).sort((a, b) => b.time - a.time);
const inputs = [...measured.values()].reduce((sum, result) => sum + result.inputs, 0);
console.log(`${linear.length} of ${results.length} patterns are linear, on ${inputs} inputs. The slowest at 10 MB:`);
for (const result of linear.slice(0, 8)) show(result, `${Math.round(result.time)} ms`);
if (linear.length < results.length || missed.length > 0 || results.length === 0) process.exitCode = 1;
