// What a line of a test is, in the common languages and frameworks.

const COMMENT = /^(?:#(?!\[)|\/\/|\/?\*)/;
const ASSERTION =
  /(?<![\w"'])(?:assert\w*|Assert\.\w+|(?:ASSERT|EXPECT)_\w+|expect(?= ?[({])|require\.[A-Z]\w+|t\.(?:Error|Fatal|Fail)\w*|pytest\.(?:raises|warns(?!\(None))|verify(?=\()|should[. ])/;
/** What can stand in for an assertion: an error that the test raises itself, or a helper. */
const CHECK_BY_HAND =
  /\b(?:raise|throw) |\bfail\(|\bpanic!|^(?:self\.|await )?_?(?:check|verify|expect(?=\w)|ensure|validate)\w{0,60}\(/;
const ALWAYS_HOLDS = /^(?:self\.)?assert(?:True|!)?[ (]+true\b|^expect\((?:true|1)\)|(?: or |\|\| ?)true\b/i;
const IMPORT = /^(?:import|from|use|using) |\brequire\(/;
/** These hold for many values. */
// biome-ignore format: one family a line
const VAGUE: readonly RegExp[] = [
  /is not None|assert(?:Is)?NotN(?:one|ull)|\.NotNil\(|\.isNotNull\(|toBe(?:Defined|Truthy)\(|not\.toBe(?:Null|Undefined)\(|expect\.anything\(|\.is_(?:some|ok)\(\)|\.to\.(?:exist|be\.ok)\b/,
  /^(?:self\.)?assert(?:True|\.ok|\.True|!)?[ (]{1,3}(?:t, )?(?:len\([\w.]{1,80}\)|[\w.]{1,80})\)?;?$|![\w.()]{1,80}\.is_?[eE]mpty\(\)|NotEmpty\(/,
  /\bisinstance\(|assert(?:IsInstance|InstanceOf)\(|toBeInstanceOf\(|\.to\.be\.an?\(/,
  / in [([{][^,]{0,80},| [<>]=? -?[\d.]+(?:\)|;|$)|assert(?:Greater|Less)|toBe(?:Greater|Less)Than/,
];
const EXACT = /[^=!]==|Equal|assert_eq|\.(?:toBe|equal)\(/;

/** These stand before the test that they switch off, or on its first line. */
const SKIP_MARK =
  /^(?:@(?:\w+\.){0,3}(?:skip(?:[iI]f|Unless)?|xfail|XFAIL|SKIP|expectedFailure|Disabled|Ignore)\b|pytestmark\b.{0,40}\.(?:skip|xfail)|#\[ignore|\[Ignore\b|\/\/go:build ignore)|\b(?:it|test|describe|context|suite)\.(?:skip|todo|fixme|failing)\b|^x(?:it|test|describe)\b|\bSkip ?= ?"|@Test\(enabled ?= ?false/;
/** These stand inside it. */
const SKIP_CALL =
  /\b(?:t\.Skip(?:f|Now)?|pytest\.(?:skip|xfail)|skipTest|SkipTest|this\.skip|markTestSkipped|GTEST_SKIP)\(/;
const DEFINITION =
  /\b(?:def|func|function) (test\w*)|\b(?:fn|void) (\w+)(?:\(\)|$)|^class (\w*Test\w*)|^x?(?:it|test|describe)(?:\.\w+)?[( ]["'`]([^"'`]+)/i;

const LONGEST_LINE = 500;

export const linesOf = (text: string): string[] =>
  text.split("\n").flatMap((line) => line.trim().slice(0, LONGEST_LINE) || []);

export const isComment = (line: string): boolean => COMMENT.test(line);
export const isAssertion = (line: string): boolean =>
  ASSERTION.test(line) && ![COMMENT, IMPORT, ALWAYS_HOLDS].some((pattern) => pattern.test(line));
export const mayCheck = (line: string): boolean => CHECK_BY_HAND.test(line) && !COMMENT.test(line);
export const isVague = (line: string): boolean => isAssertion(line) && VAGUE.some((pattern) => pattern.test(line));
export const isExact = (line: string): boolean => isAssertion(line) && EXACT.test(line) && !isVague(line);
export const isSkip = (line: string): boolean => SKIP_MARK.test(line) || (SKIP_CALL.test(line) && !COMMENT.test(line));

const HOLDS = /^(?:self\.)?assert(?: |(?:True|\.ok|!)?\((?=.{1,500}\);?$))(.{1,500})/;

/** As from `assert total(cart) == 12` to `assert total(cart)`. */
export function dropsComparison(exact: string, line: string): boolean {
  const value = HOLDS.exec(line)?.[1]?.replace(/\);?$/, "");
  return value !== undefined && !isExact(line) && exact.includes(value) && !/\b(?:true|false)\b/i.test(exact);
}

/** The name of the test, or of the group of tests, that starts on this line. */
export function testDefinedBy(line: string): string | undefined {
  return COMMENT.test(line) ? undefined : DEFINITION.exec(line)?.slice(1).find(Boolean);
}

const REACH = 40;

/** The name of the test that the skip on this line switches off, if the lines show it. */
export function testSkippedAt(lines: readonly string[], at: number): string | undefined {
  const isMark = SKIP_MARK.test(lines[at] ?? "");
  const near = isMark ? lines.slice(at, at + REACH) : lines.slice(Math.max(0, at - REACH), at + 1).reverse();
  return near.map(testDefinedBy).find(Boolean);
}

/** The name of the test that holds this text, among the lines of a file. */
export function testAround(lines: readonly string[], text: string): string | undefined {
  const at = lines.findIndex((line) => line.includes(text));
  return lines
    .slice(0, at + 1)
    .map(testDefinedBy)
    .findLast(Boolean);
}

/** The lines of `from` that `others` lack, with each counted as often as it stands. */
export function linesBeyond(from: readonly string[], others: readonly string[]): string[] {
  const left = new Map<string, number>();
  for (const line of others) left.set(line, (left.get(line) ?? 0) + 1);
  return from.filter((line) => {
    const count = left.get(line) ?? 0;
    left.set(line, count - 1);
    return count <= 0;
  });
}
