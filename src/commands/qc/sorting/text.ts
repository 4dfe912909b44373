import type { Wording } from "../../../base/languages.js";
import { counted, grouped } from "../../../base/words.js";
import type { SortedFolder } from "./options.js";

export function describeSorted({ side, folder, runs, onlyListed, list }: SortedFolder): Wording[] {
  const [copied, left] = [runs - onlyListed, grouped(onlyListed)];
  const headline: Wording =
    side === "accepted"
      ? {
          en: `Copied ${counted(copied, "accepted run")} to ${folder}.`,
          zh: `已将 ${grouped(copied)} 条接收的轨迹复制到 ${folder}。`,
        }
      : {
          en: `Copied ${counted(copied, "returned run")} to ${folder}. The reasons are in ${list}.`,
          zh: `已将 ${grouped(copied)} 条退回的轨迹复制到 ${folder}，退回原因见 ${list}。`,
        };
  const rest: Wording =
    side === "accepted"
      ? {
          en: `${left} more cannot be split from the returned runs of their file, and are only listed in ${list}. \`trajkit convert --passing\` exports them.`,
          zh: `另有 ${left} 条无法与同一文件中退回的轨迹分开，只列在 ${list} 中，可用 \`trajkit convert --passing\` 导出。`,
        }
      : {
          en: `${left} more are only listed there, since their file cannot be split or read.`,
          zh: `另有 ${left} 条因所在文件无法拆分或读取，只列在该清单中。`,
        };
  return onlyListed > 0 ? [headline, rest] : [headline];
}
