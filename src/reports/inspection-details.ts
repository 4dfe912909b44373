// The counts and grades of an inspection, for a terminal.
import { verbatim, type Wording, wordingOf } from "../base/languages.js";
import { counted, grouped, placed } from "../base/words.js";
import type { Counts } from "../inspect/counts.js";
import type { Inspection } from "../inspect/reading.js";
import type { Conformance, Grades, Ledger } from "../model/document.js";
import { CLASS_NAMES } from "../model/metamodel.js";
import type { Loc, Usage } from "../model/values.js";
import { describeDiscrepancy } from "./discrepancy.js";
import { badge, columns, placedLine, type Style } from "./terminal.js";
import { FATE_WORDS } from "./verdict-words.js";

const LABELS = {
  session: { en: "Session", zh: "会话" },
  task: { en: "Task", zh: "任务" },
  outcome: { en: "Outcome", zh: "结果" },
  copy: { en: "Copy", zh: "副本" },
  work: { en: "Work", zh: "工作量" },
  inherited: { en: "Inherited", zh: "继承" },
  abandoned: { en: "Abandoned", zh: "已放弃" },
  tokens: { en: "Tokens", zh: "Token" },
  records: { en: "Records", zh: "记录" },
  invariants: { en: "Invariants", zh: "不变量" },
} as const satisfies Record<string, Wording>;

/** One without a label goes on from the row above. */
type Row = readonly [label: keyof typeof LABELS | undefined, text: Wording, loc?: Loc];

const UNKNOWN: Wording = { en: "unknown", zh: "未知" };

function describeUsage({ inputTokens, outputTokens, cacheReadTokens, estimated, incomplete }: Usage = {}): Wording {
  if (inputTokens === undefined && outputTokens === undefined) return { en: "not recorded", zh: "未记录" };
  const amount = (count: number | undefined): Wording => (count === undefined ? UNKNOWN : verbatim(grouped(count)));
  const [input, output] = [amount(inputTokens), amount(outputTokens)];
  const cached = cacheReadTokens ? grouped(cacheReadTokens) : "";
  return {
    en: `${incomplete ? "at least " : ""}${estimated ? "about " : ""}${input.en} in${cached && ` (${cached} from the cache)`}, ${output.en} out`,
    zh: `${incomplete ? "至少：" : ""}${estimated ? "估算：" : ""}输入 ${input.zh}${cached && `（${cached} 来自缓存）`}，输出 ${output.zh}`,
  };
}

export function describeWork({ humanTurns, replies, toolCalls, toolErrors }: Counts): Wording {
  return {
    en: `${counted(humanTurns, "human turn")}, ${counted(replies, "reply", "replies")}, ${counted(toolCalls, "tool call")}${toolErrors > 0 ? ` (${counted(toolErrors, "error")})` : ""}`,
    zh: `${grouped(humanTurns)} 轮人工提问，${grouped(replies)} 条回复，${grouped(toolCalls)} 次工具调用${toolErrors > 0 ? `（${grouped(toolErrors)} 次出错）` : ""}`,
  };
}

function describeLedger(ledger: Ledger): Wording {
  const fates = (Object.keys(FATE_WORDS) as (keyof typeof FATE_WORDS)[]).filter((fate) => ledger[fate] > 0);
  if (fates.length === 0) return verbatim(grouped(ledger.total));
  return placed(grouped(ledger.total), {
    en: fates.map((fate) => `${grouped(ledger[fate])} ${FATE_WORDS[fate].en}`).join(", "),
    zh: fates.map((fate) => `${FATE_WORDS[fate].zh} ${grouped(ledger[fate])}`).join("，"),
  });
}

function conformanceRows({ errors, warnings, violations }: Conformance): Row[] {
  const firstOfEach = violations.filter(
    ({ invariant, severity }, index) => severity === "WARNING" && violations[index - 1]?.invariant !== invariant,
  );
  const counts = {
    en: `${counted(errors, "error")}, ${counted(warnings, "warning")}`,
    zh: `${grouped(errors)} 个错误，${grouped(warnings)} 个警告`,
  };
  return [
    ["invariants", counts],
    ...firstOfEach.map((each): Row => [undefined, placed(each.invariant, wordingOf(each, "message")), each.loc]),
  ];
}

function scoreRows({ benchmark, task, outcome }: Inspection): Row[] {
  const rows: Row[] = [];
  if (task !== undefined)
    rows.push([
      "task",
      benchmark === undefined ? verbatim(task) : { en: `${task} of ${benchmark}`, zh: `${benchmark} 的 ${task}` },
    ]);
  if (!outcome) return task === undefined ? [] : [...rows, ["outcome", UNKNOWN]];
  const { resolved, reward, loc } = outcome;
  const en = `${resolved ? "resolved" : "unresolved"}${reward === undefined ? "" : `, reward ${reward}`}`;
  const zh = `${resolved ? "已解决" : "未解决"}${reward === undefined ? "" : `，奖励值 ${reward}`}`;
  return [...rows, ["outcome", { en, zh }, loc]];
}

function countRows(counts: Counts): Row[] {
  const { inheritedMessages: inherited, abandonedMessages: abandoned, usage, discrepancies = [] } = counts;
  const rows: (Row | false)[] = [
    ["work", describeWork(counts)],
    inherited > 0 && [
      "inherited",
      {
        en: `${counted(inherited, "message")}, counted in their origin`,
        zh: `${grouped(inherited)} 条消息，已计入原会话`,
      },
    ],
    abandoned > 0 && [
      "abandoned",
      {
        en: `${counted(abandoned, "message")} on rewound branches`,
        zh: `${grouped(abandoned)} 条消息，位于已回退的分支`,
      },
    ],
    ["tokens", describeUsage(usage)],
    ...discrepancies.map((each): Row => [undefined, describeDiscrepancy(each), each.loc]),
  ];
  return rows.filter((row) => row !== false);
}

function gradeLines({ paint, language }: Style, grades: Grades, { elements }: Counts): string[] {
  const cells = CLASS_NAMES.map((name) => [
    name,
    grades[name] === "unavailable" ? "" : grouped(elements[name]),
    badge(paint, grades[name], language),
  ]);
  const half = Math.ceil(cells.length / 2);
  return columns(
    cells.slice(0, half).map((left, index) => [...left, " ", ...(cells[half + index] ?? [])]),
    [1, 5],
  );
}

export function detailLines(style: Style, inspection: Inspection): string[] {
  const { session, counts, grades, ledger, conformance, verdict, copies = [] } = inspection;
  if (!counts || !grades || !ledger || !conformance) return [];
  const { paint, language } = style;
  const table = (rows: readonly Row[]): string[] =>
    columns(
      rows.map(([label, text, loc]) => [label ? LABELS[label][language] : "", placedLine(paint, text[language], loc)]),
    );
  const records: Row = ["records", describeLedger(ledger)];
  if (verdict === "rejected" || verdict === "misrouted") return table([...scoreRows(inspection), records]);
  const rows: Row[] = [
    ...(session === null ? [] : [["session", verbatim(session)] as const]),
    ...scoreRows(inspection),
    ...copies.map((input): Row => ["copy", verbatim(input)]),
    ...countRows(counts),
    records,
    ...conformanceRows(conformance),
  ];
  return [...table(rows), "", ...gradeLines(style, grades, counts)];
}
