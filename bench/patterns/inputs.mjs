// Worst-case inputs: a prefix that reaches a repetition, a "pump" that is repeated, and a suffix that fails the match.
import { RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode((code + 97) % 128));
const ALPHABET = [...ASCII, ..."é北，😀"];
/** The last is outside Latin-1, for which the engine compiles other code. */
const SUFFIXES = ["\u0001", "\n\u0001\n北"];

const unique = (items) => [...new Set(items)];

/** For each node that matches one character, a character of each kind that the pattern can tell apart. */
function charactersOf(tree, flags) {
  const tests = new Map();
  const own = [];
  const note = (node) => {
    if (node.type === "Character") own.push(String.fromCodePoint(node.value));
    if (!node.parent.type.includes("Class")) tests.set(node, new RegExp(`^${node.raw}$`, flags.replace(/[gym]/g, "")));
  };
  visitRegExpAST(tree, { onCharacterEnter: note, onCharacterSetEnter: note, onCharacterClassEnter: note });
  const kindOf = (character) => [...tests.values()].map((test) => Number(test.test(character))).join("");
  const kinds = new Map(
    unique([...ALPHABET, ...own])
      .reverse()
      .map((character) => [kindOf(character), character]),
  );
  const characters = unique([...ALPHABET, ...own]).filter((character) => kinds.get(kindOf(character)) === character);
  return new Map([...tests].map(([node, test]) => [node, characters.filter((character) => test.test(character))]));
}

/** `deep` marks an input that keeps an unbounded repetition going, which may exhaust the engine's stack. */
export function inputsFor({ source, flags }) {
  const tree = new RegExpParser().parsePattern(source, 0, source.length, { unicode: flags.includes("u") });
  const characters = charactersOf(tree, flags);

  /** Short texts that a node matches, the plainest first. */
  function samples(node) {
    if (characters.has(node)) return characters.get(node);
    if (node.type === "Quantifier") {
      const counts = unique([node.min || 1, Math.min(node.max, (node.min || 1) + 1)]);
      return counts.flatMap((count) => samples(node.element).map((text) => text.repeat(count)));
    }
    if (node.type === "Assertion") return [""];
    if (node.type === "Backreference") return samples([node.resolved].flat()[0]);
    if (node.alternatives) return unique(node.alternatives.flatMap(samples));
    const ways = [shortest, (part) => samples(part)[0], (part) => samples(part).at(-1)];
    return unique(ways.map((way) => node.elements.map(way).join("")));
  }
  function shortest(node) {
    if (node.kind === "lookbehind" && !node.negate) return samples(node.alternatives[0])[0];
    return node.min === 0 ? "" : (samples(node)[0] ?? "");
  }
  function prefixOf(node) {
    if (!node.parent) return "";
    const before = node.parent.elements?.slice(0, node.parent.elements.indexOf(node)) ?? [];
    return prefixOf(node.parent) + before.map(shortest).join("");
  }

  const inputs = new Map();
  const add = (prefix, pump, deep = false) => {
    for (const suffix of pump === "" ? [] : SUFFIXES) {
      const key = JSON.stringify([prefix, pump, suffix]);
      inputs.set(key, { prefix, pump, suffix, deep: inputs.get(key)?.deep || (deep && suffix === SUFFIXES.at(-1)) });
    }
  };
  for (const whole of samples(tree)) add("", whole);
  visitRegExpAST(tree, {
    onQuantifierEnter(node) {
      if (node.max === 1) return;
      const prefix = prefixOf(node);
      const rest = node.parent.elements.slice(node.parent.elements.indexOf(node) + 1).map(shortest);
      add("", prefix);
      for (const [index, pump] of samples(node.element).entries()) {
        add(prefix, pump, index === 0 && node.max === Infinity);
        // The match starts again and again, or gets past the repetition before it fails.
        add("", prefix + pump);
        for (let end = 1; end <= rest.length; end++) add(prefix, pump + rest.slice(0, end).join(""));
      }
    },
  });
  return [...inputs.values()];
}
