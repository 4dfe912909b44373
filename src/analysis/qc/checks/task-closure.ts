import type { Wording } from "../../../base/languages.js";
import { closureOf, type OpenEnd } from "../../../model/run/closure.js";
import { at, defineCheck, faults } from "../check.js";

const OPEN_ENDS = {
  interrupted: { en: "The run was interrupted.", zh: "运行被中断。" },
  error: { en: "The run ends on an error.", zh: "运行因出错而结束。" },
  limit: { en: "The run was stopped by a limit.", zh: "运行因达到上限而停止。" },
  unfinished: {
    en: "The log stops while the agent is at work: nothing closes its last turn.",
    zh: "日志在智能体仍在工作时中止，最后一轮没有结束记录。",
  },
  unanswered: { en: "The run ends without a reply to its last prompt.", zh: "最后一次提问没有得到回复。" },
  working: {
    en: "The run ends at a tool call, with no closing text after it.",
    zh: "运行停在工具调用处，之后没有收尾回复。",
  },
  rejected: { en: "The finishing call did not succeed.", zh: "结束任务的调用没有成功。" },
  unapplied: { en: "An edit of the last reply was not applied.", zh: "最后一条回复中有修改未被应用。" },
  silent: { en: "The last reply has no text.", zh: "最后一条回复没有正文。" },
} as const satisfies Record<OpenEnd, Wording>;

export const taskClosure = defineCheck({
  id: "task-closure",
  group: "interaction",
  severity: "fatal",
  title: { en: "Task closure", zh: "任务闭环" },
  fault: { en: "Run not finished", zh: "任务未收尾" },
  about: {
    en: "The run does not end with the model's own closing text, with its source's finishing call or submitting command, or with applied edits where the agent stops at those. A last remark does not close a run whose log lacks the closing record that its agent writes. A simulated user's closing word needs no reply. Whether the task was solved is not judged. Skips where the text of replies is not recorded.",
    zh: "运行没有以模型自己的收尾回复、来源规定的结束调用或提交命令收尾（应用修改后即停止的智能体，修改全部成功也算收尾）。智能体会写入结束记录而日志中没有时，最后一段话不算收尾。模拟用户的结束语无需回复。本项不判断任务是否做对。未记录回复正文时跳过。",
  },
  options: {},
  judge({ main }) {
    const { end, prompt, lastReply } = closureOf(main);
    if (end === "closed") return faults([]);
    if (end === "continued")
      return {
        skip: {
          en: "The run goes on in another session, where its end is judged.",
          zh: "轨迹在另一个会话中继续，其收尾在该会话中判定。",
        },
      };
    if (end === "unrecorded")
      return { skip: { en: "The text of replies is not recorded.", zh: "未记录回复的正文。" }, unchecked: true };
    const message = {
      en: `${OPEN_ENDS[end].en} Let the model finish before the log is exported.`,
      zh: `${OPEN_ENDS[end].zh}请等模型完成任务后再导出日志。`,
    };
    const last = lastReply ?? prompt;
    return faults([{ message, ...(last ? at(last) : { loc: main.trajectory.loc }) }]);
  },
});
