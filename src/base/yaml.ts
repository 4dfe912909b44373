// YAML within the limits. The library is passed in, since its users load it only when they need it.
import type * as Yaml from "yaml";
import { InputError } from "./errors.js";
import { NestingError, withinNesting } from "./json.js";
import { LIMITS } from "./limits.js";
import { integerOf } from "./long-integers.js";
import { grouped } from "./words.js";

/** Beside the collections, the parser's stack holds the document and a scalar. */
const OTHER_LEVELS = 2;

function pastALimit(levels: number, tokens: number): InputError | undefined {
  if (levels > LIMITS.nesting + OTHER_LEVELS) return new NestingError();
  if (tokens <= LIMITS.yamlTokens) return undefined;
  const limit = grouped(LIMITS.yamlTokens);
  return new InputError({
    en: `its YAML has more than the limit of ${limit} tokens in one document. Save it as JSON`,
    zh: `其 YAML 的单个文档超过 ${limit} 个词法单元的上限。请另存为 JSON`,
  });
}

/**
 * Leaves a document at the place where it passes a limit, before its syntax tree can exhaust the stack or the memory.
 * An empty one stands in for it, and `onFault` gets the offset of that.
 */
export function* yamlTokens(
  yaml: typeof Yaml,
  text: string,
  onFault: (fault: InputError, offset: number) => void,
): Generator<Yaml.CST.Token, void> {
  const nextDocument = /(?<=\n)---\s/g;
  for (let start: number | undefined = 0; start !== undefined; ) {
    const parser = new yaml.Parser();
    parser.offset = start;
    let fault: InputError | undefined;
    let tokens = 0;
    for (const lexeme of new yaml.Lexer().lex(text.slice(start))) {
      const [document] = parser.stack;
      yield* parser.next(lexeme);
      tokens = document && parser.stack[0] === document ? tokens + 1 : 1;
      fault = pastALimit(parser.stack.length, tokens);
      if (fault) break;
    }
    if (!fault) return yield* parser.end();
    const offset = parser.stack[0]?.offset ?? start;
    onFault(fault, offset);
    yield { type: "document", offset, start: [] };
    nextDocument.lastIndex = parser.offset;
    start = nextDocument.exec(text)?.index;
  }
}

/** For a text that `parseDocument` is about to get. */
export function checkYaml(yaml: typeof Yaml, text: string): void {
  const refuse = (fault: InputError): never => {
    throw fault;
  };
  Array.from(yamlTokens(yaml, text, refuse));
}

/** For a document that was parsed with `intAsBigInt`. Only the integers that a number would round stay bigints. */
export function narrowIntegers(yaml: typeof Yaml, document: Yaml.Document): void {
  yaml.visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "bigint") node.value = integerOf(String(node.value));
    },
  });
}

function expand(document: Yaml.Document): unknown {
  try {
    // The library counts the anchored value itself.
    return document.toJS({ maxAliasCount: LIMITS.yamlAliases + 1 });
  } catch {
    const limit = grouped(LIMITS.yamlAliases);
    throw new InputError({
      en: `its YAML has aliases that lack an anchor, or repeat a value more than the limit of ${limit} times. Write the values out`,
      zh: `其 YAML 中有别名缺少锚点，或重复某个值超过 ${limit} 次的上限。请把值直接写出`,
    });
  }
}

/** An alias inside its own anchor nests without end. */
export function yamlValue(document: Yaml.Document): unknown {
  return withinNesting(expand(document));
}
