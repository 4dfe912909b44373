// Why something is left out of a batch. It is pure, so that a browser can run it.
import type { Language, Wording } from "../base/languages.js";
import type { Scored } from "../model/scored.js";

/** A trial that left a result and no log has its task and outcome here. */
export interface Skip extends Scored {
  readonly input: string;
  /** In English. */
  readonly reason: string;
  /** Where it holds a copy of a run: the input from which that run was taken. */
  readonly copyOf?: string;
}

/** Each `{}` stands for a detail. */
// biome-ignore format: one reason a line
const REASONS = {
  metadata: { en: "it is system or Git metadata", zh: "系统或 Git 的元数据" },
  special: { en: "it is not a regular file", zh: "不是普通文件" },
  excluded: { en: "it fits --exclude {}", zh: "符合 --exclude {}" },
  linked: { en: "it is a link to {}, which is taken once", zh: "是指向 {} 的链接，不重复读取" },
  loop: { en: "it is a link to a folder that holds it", zh: "是指向其上级文件夹的链接" },
  outside: { en: "it is a link to nothing under the roots of trajkit serve", zh: "链接的目标不在 trajkit serve 的 --root 之下" },
  document: { en: "it is a document, not a log", zh: "是文档，不是日志" },
  paperwork: { en: "it is a manifest, an index or the like, not a log", zh: "是清单、索引之类的说明文件，不是日志" },
  workbook: { en: "it is a workbook, not a log", zh: "是表格，不是日志" },
  picture: { en: "it is a picture, not a log", zh: "是图片，不是日志" },
  recording: { en: "it is a recording, not a log", zh: "是音频或视频，不是日志" },
  script: { en: "it is a script, not a log", zh: "是脚本，不是日志" },
  companion: { en: "it is a companion file of {}, not a session", zh: "是 {} 的附属文件，不是会话" },
  otherLog: { en: "it is another log of the trial that is read from {}", zh: "是同一次试验的另一份日志，该试验从 {} 读取" },
  keptTwice: { en: "its agent keeps a session of it twice, and that is judged in {}", zh: "智能体自己把其中一个会话保存了两份，只质检 {} 中的那份" },
  noLog: { en: "the input has no log of this trial", zh: "输入中没有这次试验的日志" },
  outcomes: { en: "it is the file of --outcomes", zh: "是 --outcomes 指定的文件" },
  output: { en: "it is an earlier output of trajkit", zh: "是 trajkit 先前的输出" },
  copy: { en: "it is a copy of {}, whole or in part", zh: "是 {} 的完整或部分副本" },
  copiedRun: { en: "its session {} is a copy, which counts once in {}", zh: "其中的会话 {} 是副本，只在 {} 中计一次" },
  copiedUnnamed: { en: "a session in it is a copy, which counts once in {}", zh: "其中一个会话是副本，只在 {} 中计一次" },
  noWal: { en: "it did not come with its database, and holds the newest rows if the agent was running or was killed", zh: "未随数据库提供；若智能体仍在运行或被强行结束，最新的记录在此文件中" },
  emptySession: { en: "session {} is empty", zh: "会话 {} 为空" },
  emptyUnnamed: { en: "a session in it is empty", zh: "其中一个会话为空" },
  otherSessions: { en: "--session leaves out {} of its sessions", zh: "其中 {} 个会话未被 --session 选中" },
  noSession: { en: "no session that --session names can be read from it", zh: "其中读不到 --session 指定的会话" },
} as const satisfies Record<string, Wording>;

export type SkipReason = keyof typeof REASONS;

function filled(wording: string, details: readonly string[]): string {
  let next = 0;
  return wording.replaceAll("{}", () => details[next++] ?? "");
}

export function wordedReason(reason: SkipReason, ...details: readonly string[]): Wording {
  return { en: reasonOf(reason, ...details), zh: filled(REASONS[reason].zh, details) };
}

export function reasonOf(reason: SkipReason, ...details: readonly string[]): string {
  return filled(REASONS[reason].en, details);
}

/** The details in a reason, if it has this wording. */
function detailsOf(reason: string, wording: string): string[] | undefined {
  const [start = "", ...rest] = wording.split("{}");
  const end = rest.pop();
  if (end === undefined) return reason === start ? [] : undefined;
  if (!reason.startsWith(start) || !reason.endsWith(end)) return undefined;
  const details = reason.slice(start.length, reason.length - end.length);
  return rest[0] === undefined ? [details] : details.split(rest[0]);
}

export function hasReason({ reason }: Skip, kind: SkipReason): boolean {
  return detailsOf(reason, REASONS[kind].en) !== undefined;
}

/** A skip's reason with `{}` in place of its details, so that it is equal for skips of one kind. */
export function kindOfSkip({ reason }: Skip): string {
  return Object.values(REASONS).find(({ en }) => detailsOf(reason, en))?.en ?? reason;
}

/** A skip holds its reason in English alone, as partial files store it, and so is translated from that. */
export function reasonIn({ reason }: Skip, language: Language, show = (detail: string): string => detail): string {
  for (const wording of Object.values(REASONS)) {
    const details = detailsOf(reason, wording.en);
    if (details)
      return filled(
        wording[language],
        details.map((detail) => show(detail)),
      );
  }
  return show(reason);
}
