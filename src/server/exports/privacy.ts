// Which exports the page may not give. The command gives them all.
import type { Wording } from "../../base/languages.js";
import { isSide } from "../../commands/qc/sorting/options.js";
import type { JobInput } from "../job.js";
import type { ExportRequest } from "./api.js";

const NO_FILES: Wording = {
  en: "Files that were read by path never leave through the page as they are, since they may hold secrets. Run the command, or upload them.",
  zh: "按路径读取的文件可能含有密钥，页面不会原样提供。请运行等效命令，或改为上传这些文件。",
};
const NO_TEXT: Wording = {
  en: "This job's text is hidden, so the page gives only anchored exports. Run the command, or start trajkit serve with --show-content.",
  zh: "该任务的原文已隐藏，页面只能导出替换为锚点的内容。请运行等效命令，或用 --show-content 启动 trajkit serve。",
};

/** Only an upload has a `cwd`. Its zips hand back nothing that the job's owner did not send. */
export function refusalOf({ to, redact }: ExportRequest, { cwd, showsContent }: JobInput): Wording | undefined {
  if (isSide(to)) return cwd === undefined ? NO_FILES : undefined;
  return showsContent || redact === "anchor" ? undefined : NO_TEXT;
}
