import { verbatim, type Wording } from "./languages.js";

/** Its `message` is the English wording. */
export class WordedError extends Error {
  constructor(readonly wording: Wording) {
    super(wording.en);
  }
}

/** A fault in what the user asked for: a flag, a path, a configuration. Its message says what to do next. */
export class UsageError extends WordedError {
  override readonly name = "UsageError";

  /** The library exports it, and its users give a string. */
  constructor(given: Wording | string) {
    super(typeof given === "string" ? verbatim(given) : given);
  }
}

/** A value of the user's lacks the shape that it must have. The message starts with its place. */
export class ShapeError extends UsageError {}

/** A fault in one input, which costs that input and never the batch. Its message holds none of the input's text. */
export class InputError extends WordedError {
  override readonly name = "InputError";
}

/** It costs the whole file, with what was read of it before. */
export class UnreadableFileError extends InputError {}

/** The work on an input that was read would pass a limit. */
export class LimitError extends InputError {
  constructor(
    fault: Wording,
    readonly nextStep: Wording,
  ) {
    super(fault);
  }
}

/** A fault in a plugin's code, met while it worked on one input. */
export class PluginError extends InputError {
  static readonly nextStep = { en: "Correct the plugin, or run without it", zh: "请修正该插件，或不加载它运行" };

  constructor(readonly fault: Wording) {
    super({ en: `${fault.en}. ${PluginError.nextStep.en}`, zh: `${fault.zh}。${PluginError.nextStep.zh}` });
  }
}

/** Takes what is probably a mistake, and does not stop the run. */
export type Warn = (warning: Wording) => void;

export interface WarningOptions {
  /** Told of what is probably a mistake, and does not stop the run. */
  readonly onWarning?: (message: string) => void;
  /** In place of `onWarning`, which is given the English alone. @internal */
  readonly warn?: Warn;
}

export function warnOf(options: WarningOptions): Warn {
  return options.warn ?? (({ en }) => options.onWarning?.(en));
}

const SYSTEM_FAULTS: Readonly<Record<string, Wording>> = {
  ENOENT: { en: "no such file or folder", zh: "文件或文件夹不存在" },
  ENOTDIR: { en: "a part of the path is not a folder", zh: "路径中有一段不是文件夹" },
  EISDIR: { en: "it is a folder", zh: "这是一个文件夹" },
  EACCES: { en: "permission denied", zh: "没有权限" },
  EPERM: { en: "permission denied", zh: "没有权限" },
  EROFS: { en: "the disk is read-only", zh: "磁盘是只读的" },
  ELOOP: { en: "its links form a loop", zh: "链接形成了循环" },
  ENAMETOOLONG: { en: "the name is too long", zh: "名称过长" },
  ENOSPC: { en: "the disk is full", zh: "磁盘已满" },
  EDQUOT: { en: "the disk quota is used up", zh: "磁盘配额已用完" },
  EFBIG: { en: "the file would be larger than the system allows", zh: "文件将超过系统允许的大小" },
  EPIPE: { en: "its reader has gone", zh: "读取端已关闭" },
  EBUSY: { en: "another program has locked it", zh: "已被其他程序锁定" },
  EIO: { en: "the disk reported an error", zh: "磁盘报告了错误" },
  ERR_ENCODING_INVALID_ENCODED_DATA: { en: "it is not UTF-8. Save it as UTF-8", zh: "不是 UTF-8 编码，请另存为 UTF-8" },
  ERR_REQUIRE_ESM: {
    en: "this version of Node cannot load its reader. Use Node 20.19, or 22.12 or later",
    zh: "当前版本的 Node 无法加载其读取器，请使用 Node 20.19，或 22.12 及以上版本",
  },
};

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** The cause of an error in plain words. System errors lose their path, which may be a temporary one. */
export function wordedCause(error: unknown): Wording {
  if (error instanceof WordedError) return error.wording;
  const message = error instanceof Error ? error.message : String(error);
  return SYSTEM_FAULTS[errorCode(error) ?? ""] ?? verbatim(message);
}

export function causeOf(error: unknown): string {
  return wordedCause(error).en;
}

/** `Cannot open a.jsonl: permission denied.`, and then the next step if there is one. */
export function cannot(action: Wording, cause: Wording, nextStep?: Wording): UsageError {
  return new UsageError({
    en: `Cannot ${action.en}: ${cause.en}.${nextStep ? ` ${nextStep.en}` : ""}`,
    zh: `无法${action.zh}：${cause.zh}。${nextStep?.zh ?? ""}`,
  });
}
