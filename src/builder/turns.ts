// Splits a finished thread into turns and steps.
import { isPrompt } from "../model/messages.js";
import type { Message, Step, Turn } from "../model/metamodel.js";
import type { Thread } from "./thread.js";

const hasCalls = ({ parts }: Message): boolean => parts.some(({ partType }) => partType === "tool_use");

/** What comes before the first prompt lies in no turn. Where no prompt is recorded, the first reply opens one. */
export function splitTurns({ id, messages, steering }: Thread): Turn[] {
  const turns: Turn[] = [];
  let turn: Turn | undefined;
  messages.forEach((message) => {
    const { seq, inherited, loc } = message;
    if (isPrompt(message) || (!turn && (message.author === "model" || hasCalls(message)))) {
      turn = {
        id: `${id}.turn${turns.length}`,
        firstSeq: seq,
        lastSeq: seq,
        steeringSignal: undefined,
        inherited,
        loc,
      };
      turns.push(turn);
    }
    if (!turn) return;
    turn.lastSeq = seq;
    if (steering.size > 0) turn.steeringSignal ??= steering.get(seq + 1);
  });
  return turns;
}

function kindOfStep(message: Message): Step["kind"] | undefined {
  if (message.purpose === "summary") return "compaction";
  if (message.role !== "assistant") return undefined;
  if (hasCalls(message)) return "action";
  return message.author === "model" ? "reply" : undefined;
}

export function splitSteps({ id, messages, answers }: Thread, turns: readonly Turn[], source: Step["source"]): Step[] {
  const steps: Step[] = [];
  const stepsBySeq = new Array<Step | undefined>(messages.length);
  let turnIndex = -1;
  messages.forEach((message) => {
    const { seq, inherited, loc } = message;
    if (turns[turnIndex + 1]?.firstSeq === seq) turnIndex++;
    const kind = kindOfStep(message);
    const answered = answers[seq];
    if (kind) {
      const turn = turns[turnIndex]?.id;
      const own = [message.id];
      const step = { id: `${id}.step${steps.length}`, kind, source, turn, messages: own, inherited, loc };
      steps.push(step);
      stepsBySeq[seq] = step;
    } else if (answered) stepsBySeq[answered.seq]?.messages.push(message.id);
  });
  return steps;
}
