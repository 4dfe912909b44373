// The `[policy]` table as a user writes it. An entry that could never match is an error, since it would pass every run.

import * as z from "zod";
import type { Wording } from "../../../base/languages.js";
import { among, amount, count, flag, listOf, objectOf, rule, text } from "../../../base/shapes.js";
import { type Policy, parseEntry } from "./policy.js";

/** The price list is still a path. */
export type PolicyTable = Omit<Policy, "prices"> & { readonly prices?: string };

type Fault = readonly [found: RegExp, message: Wording];

const LONGEST_ENTRY = 1000;
const BLANK: Fault = [
  /^$/,
  { en: "has nothing after its !. Name the exception.", zh: "的 ! 后面没有内容。请写明例外。" },
];
const PATH_FAULTS: readonly Fault[] = [
  BLANK,
  [
    /\{[^{},]*,/,
    {
      en: "has braces, which are not expanded. Write one entry for each choice.",
      zh: "含有花括号，而花括号不会展开。请为每个选项各写一条。",
    },
  ],
  [
    /^\.[\\/]?$/,
    { en: 'names no file. Write "/**" for the whole project.', zh: '没有指向任何文件。要表示整个项目，请写 "/**"。' },
  ],
];
const COMMAND_FAULTS: readonly Fault[] = [
  BLANK,
  [
    /&&|\|\||; /,
    {
      en: "is a chain, and each command is matched by itself. Write one entry for each.",
      zh: "是一条命令链，而每条命令是单独匹配的。请为每条命令各写一条。",
    },
  ],
  [/^Bash\(/, { en: 'must be the command alone, such as "git push*".', zh: '只能写命令本身，例如 "git push*"。' }],
];
const EXCEPTS_NOTHING: Wording = {
  en: "is an exception to nothing. Put it after what it excepts.",
  zh: "是一条例外，但前面没有可排除的条目。请把它放到要排除的条目之后。",
};

function entries(faults: readonly Fault[]): z.ZodType<string[] | undefined> {
  const faultIn = (entry: string): [Wording] | undefined => {
    if (entry.length > LONGEST_ENTRY)
      return [{ en: `is longer than ${LONGEST_ENTRY} characters.`, zh: `超过了 ${LONGEST_ENTRY} 个字符。` }];
    const fault = faults.find(([found]) => found.test(parseEntry(entry).pattern));
    return fault && [fault[1]];
  };
  return listOf(text.trim().check(rule(faultIn)))
    .check(rule(([first]) => first?.startsWith("!") && [EXCEPTS_NOTHING, 0]))
    .transform((list) => (list.length > 0 ? list : undefined));
}

const tests = z.preprocess(
  (given) => (typeof given === "boolean" ? (given ? "run" : undefined) : given),
  among(["run", "passed"]).optional(),
);

export function policyTable(path: z.ZodType<string>): z.ZodType<PolicyTable> {
  return objectOf({
    forbidden_reads: entries(PATH_FAULTS),
    forbidden_edits: entries(PATH_FAULTS),
    forbidden_commands: entries(COMMAND_FAULTS),
    require_tests: tests,
    require_finish: flag.transform((wanted) => wanted || undefined),
    max_tokens: count,
    max_cost: amount,
    max_calls: count,
    prices: path,
  }).partial();
}
