// Made-up prose, code and terminal output. Each kind is written once and then cut at random, which is quick at any size.
import { Random } from "./random.js";

const WORDS =
  `account buffer cache column config cursor draft entry event field filter folder format handler header index
  invoice label layout ledger limit member message offset order parcel parser payload queue range record report request
  route schema shelf signal status stream table ticket total value window worker`.split(/\s+/);
const FILLER_WORDS = "the a of to in is and that for with when should now not each after because".split(" ");
const CHINESE =
  "请 检查 修复 订单 报表 配置 测试 失败 之后 数据 接口 需要 返回 字段 缓存 用户 目录 并且 的 在 ， 。".split(" ");
const POOL_LINES = 20_000;

type Kind = "english" | "chinese" | "code" | "output";

export class TextGenerator {
  static readonly #pools = new TextGenerator(new Random()).#writePools();
  readonly #random: Random;

  constructor(random: Random) {
    this.#random = random;
  }

  word(): string {
    return this.#random.pick(WORDS);
  }

  name(): string {
    return `${this.word()}_${this.word()}`;
  }

  path(): string {
    return `src/${this.word()}/${this.name()}.ts`;
  }

  prose(least: number, most: number): string {
    return this.#random.chance(0.08) ? this.#cut("chinese", least / 2, most / 2) : this.#cut("english", least, most);
  }

  code(least: number, most: number): string {
    return this.#cut("code", least, most) + (this.#random.chance(0.25) ? `\n// ${this.#cut("chinese", 8, 40)}` : "");
  }

  output(least: number, most: number): string {
    return this.#cut("output", least, most) + (this.#random.chance(0.2) ? "\n✓ done" : "");
  }

  #cut(kind: Kind, least: number, most: number): string {
    const pool = TextGenerator.#pools[kind];
    const length = this.#random.size(least, most);
    const start = pool.lastIndexOf("\n", this.#random.below(pool.length - length)) + 1;
    return pool.slice(start, start + length);
  }

  #writePools(): Record<Kind, string> {
    const random = this.#random;
    const pool = (line: () => string): string => Array.from({ length: POOL_LINES }, line).join("\n");
    return {
      english: pool(() => this.#sentence()),
      chinese: pool(() => Array.from({ length: random.size(8, 40) }, () => random.pick(CHINESE)).join("")),
      code: pool(() => "  ".repeat(random.below(4)) + this.#statement()),
      output: pool(() => this.#outputLine()),
    };
  }

  #sentence(): string {
    const random = this.#random;
    const words = Array.from({ length: random.size(6, 30) }, () =>
      random.pick(random.chance(0.5) ? WORDS : FILLER_WORDS),
    );
    return `The ${words.join(" ")} in \`${this.name()}\`.`;
  }

  #statement(): string {
    return this.#random.pick([
      () => `const ${this.name()} = await ${this.word()}.${this.name()}(${this.word()}, ${this.#random.below(500)});`,
      () => `import { ${this.name()} } from "./${this.word()}.js";`,
      () => `if (${this.word()}.${this.word()} !== ${this.name()}) {`,
      () => `return ${this.word()}.map((${this.word()}) => ${this.name()});`,
      () => `export function ${this.name()}(${this.word()}: string): number {`,
      () => `// Keeps the ${this.word()} apart from the ${this.word()} of each ${this.word()}.`,
      () => `${this.word()}: "${this.name()}",`,
      () => `expect(${this.word()}).toEqual(["${this.word()}", "${this.word()}"]);`,
      () => "}",
      () => "});",
      () => "",
    ])();
  }

  #outputLine(): string {
    return this.#random.pick([
      () => `${this.path()}:${this.#random.below(900)}: ${this.#statement()}`,
      () => `\u001b[32mPASS\u001b[0m ${this.path()} (${this.#random.below(900)} ms)`,
      () => `  "${this.word()}": "${this.name()}",`,
      () => `\tmodified:   ${this.path()}`,
      () => `${this.#random.token(7, "0123456789abcdef")} Move the ${this.word()} to the ${this.word()}`,
    ])();
  }
}
