// What can be exported, and the request that a filled-in form makes.
import type { Wording } from "../../../src/base/languages.js";
import type { ExportRequest } from "../../../src/server/exports/api.js";

export type Redaction = NonNullable<ExportRequest["redact"]>;

interface Kind {
  readonly title: Wording;
  readonly about: Wording;
  /** The first is the default. Files that are copied as they are have none. */
  readonly redactions: readonly Redaction[];
}

export const KINDS = {
  rows: {
    title: { en: "Training rows", zh: "训练数据" },
    about: { en: "JSON Lines for fine-tuning", zh: "用于微调的 JSON Lines 文件" },
    redactions: ["credentials", "secrets"],
  },
  model: {
    title: { en: "Redacted copy", zh: "脱敏副本" },
    about: { en: "Whole runs, which trajkit reads again", zh: "完整的轨迹，trajkit 可以再次读取" },
    redactions: ["secrets", "anchor"],
  },
  html: {
    title: { en: "Transcript as HTML", zh: "对话网页" },
    about: { en: "One page for each session, with its findings", zh: "每个会话一个 HTML 文件，含发现的问题" },
    redactions: ["credentials", "secrets", "anchor"],
  },
  accepted: {
    title: { en: "Accepted runs", zh: "接收的轨迹" },
    about: { en: "A zip of their files, as delivered", zh: "原始文件的压缩包" },
    redactions: [],
  },
  returned: {
    title: { en: "Returned runs", zh: "退回的轨迹" },
    about: { en: "A zip of their files, as delivered, with the reasons", zh: "原始文件的压缩包，附退回原因" },
    redactions: [],
  },
} as const satisfies Record<string, Kind>;

// biome-ignore format: one trainer a line
export const TRAINERS = {
  transformers: { title: { en: "TRL, or a Hugging Face chat template", zh: "TRL 或 Hugging Face 对话模板" }, to: "openai", for: "transformers" },
  swift: { title: { en: "ms-swift", zh: "ms-swift" }, to: "openai", for: "ms-swift" },
  llamaFactory: { title: { en: "LLaMA-Factory (ShareGPT)", zh: "LLaMA-Factory（ShareGPT）" }, to: "sharegpt", for: undefined },
  openai: { title: { en: "OpenAI's fine-tuning service", zh: "OpenAI 微调服务" }, to: "openai", for: "openai" },
  other: { title: { en: "Another (OpenAI messages)", zh: "其他（OpenAI messages 格式）" }, to: "openai", for: undefined },
} as const satisfies Record<string, { title: Wording } & Pick<ExportRequest, "to" | "for">>;

export const REDACTIONS: Readonly<Record<Redaction, Wording>> = {
  credentials: { en: "Passwords and keys", zh: "密码和密钥" },
  secrets: { en: "Passwords, keys and personal data", zh: "密码、密钥和个人信息" },
  anchor: { en: "All text, keeping only the structure", zh: "全部文本，只保留结构" },
};

export interface Form {
  readonly kind: keyof typeof KINDS;
  readonly trainer: keyof typeof TRAINERS;
  readonly redact?: Redaction;
  readonly byTurn: boolean;
  readonly passing: boolean;
  readonly resolved: boolean;
  readonly maskFindings: boolean;
}

/** A job whose text is hidden gives anchors alone. What it cannot give is still shown as a command. */
export function redactionsOf(kind: Form["kind"], showsContent: boolean): readonly Redaction[] {
  const all: readonly Redaction[] = KINDS[kind].redactions;
  return !showsContent && all.includes("anchor") ? ["anchor"] : all;
}

export function requestOf(form: Form, sessions: readonly number[], showsContent: boolean): ExportRequest {
  const { kind, passing, resolved, maskFindings } = form;
  const offered = redactionsOf(kind, showsContent);
  const redact = offered.find((each) => each === form.redact) ?? offered[0];
  if (kind !== "rows") return { to: kind, sessions, redact };
  const { to, for: trainer } = TRAINERS[form.trainer];
  const split = form.byTurn && to === "openai" ? "turn" : undefined;
  return { to, for: trainer, split, sessions, redact, passing, resolved, maskFindings };
}
