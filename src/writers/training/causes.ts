// Why a reply is not trained on. The manifest, the summary and the manual all take their words from here.
import type { Wording } from "../../base/languages.js";

interface Described {
  /** Completes "The reply…". */
  readonly about: Wording;
  readonly nextStep?: Wording;
}

const TRANSCRIPT = {
  en: "If this is a stream or an export, use the agent's own transcript.",
  zh: "如果这是输出流或导出文件，请改用智能体自己的会话记录。",
};

export const CAUSES = {
  noPrompt: {
    about: { en: "follows a prompt that the log lacks", zh: "之前的提问在日志中缺失" },
    nextStep: TRANSCRIPT,
  },
  noResult: { about: { en: "follows a result that the log lacks", zh: "之前的工具结果在日志中缺失" } },
  noSummary: { about: { en: "follows a summary that the log lacks", zh: "之前的摘要在日志中缺失" } },
  inexactText: {
    about: {
      en: "is or follows text that the log has only in part, or as displayed",
      zh: "本身或之前的文本在日志中不完整，或只是界面上显示的样子",
    },
    nextStep: TRANSCRIPT,
  },
  gap: {
    about: { en: "follows a gap in the log", zh: "之前的日志有缺口" },
    nextStep: { en: "`trajkit inspect` says where.", zh: "`trajkit inspect` 可以指出位置。" },
  },
  media: {
    about: {
      en: "is in the turn of an image or a file that the row lacks",
      zh: "所在的轮次有图片或文件，而数据行中没有",
    },
  },
  withdrawn: { about: { en: "was rewound or withdrawn", zh: "已被回退或撤回" } },
  auxiliary: {
    about: {
      en: "is a warm-up, or another call for the agent program's own ends",
      zh: "是预热，或智能体程序为自身目的发起的其他调用",
    },
  },
  imported: { about: { en: "was imported from another agent", zh: "是从别的智能体导入的" } },
  inherited: { about: { en: "was copied from the session that this one forks", zh: "是从分叉前的原会话复制来的" } },
  compacted: {
    about: {
      en: "answered a context that the log lacks, as after a compaction",
      zh: "所依据的上下文不在日志中，例如在压缩之后",
    },
  },
  cutShort: {
    about: {
      en: "was cut short by a limit, a filter, an error or the user, or is only reasoning",
      zh: "因上限、过滤、错误或用户而中断，或只有思考",
    },
  },
  faultyCall: {
    about: {
      en: "has a call whose name or arguments are missing or malformed",
      zh: "有调用的名称或参数缺失或格式有误",
    },
  },
  weightZero: { about: { en: "has weight 0 in the input", zh: "在输入中的权重为 0" } },
  defect: { about: { en: "has a hard defect", zh: "有确定缺陷" } },
  otherModel: { about: { en: "is by a model outside the allow-list", zh: "出自允许名单之外的模型" } },
  afterUntrained: {
    about: {
      en: "follows an untrained reply, which this trainer cannot mask",
      zh: "之前有不参与训练的回复，而该训练框架无法屏蔽它",
    },
    nextStep: {
      en: "--to openai keeps these, with --for ms-swift, or with --for transformers --split turn.",
      zh: "用 --to openai 加 --for ms-swift，或加 --for transformers --split turn，可以保留这些回复。",
    },
  },
  unwritable: {
    about: {
      en: "has or follows a call that this trainer would refuse or misread",
      zh: "本身或之前有该训练框架会拒绝或误读的调用",
    },
  },
  mediaTag: {
    about: {
      en: "has or follows a literal <image>, <video> or <audio>, which stops LLaMA-Factory",
      zh: "本身或之前有字面的 <image>、<video> 或 <audio>，会使 LLaMA-Factory 中止",
    },
    nextStep: { en: "--to openai keeps these.", zh: "用 --to openai 可以保留这些回复。" },
  },
} as const satisfies Readonly<Record<string, Described>>;

export type Cause = keyof typeof CAUSES;

export const describeCause = (cause: Cause): Described => CAUSES[cause];
