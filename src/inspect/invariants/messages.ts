// Messages, calls and results make sense as a conversation.
import type { Message, Part } from "../../model/metamodel.js";
import type { Invariant } from "./contract.js";

const PARTS_BY_ROLE: Readonly<Record<Message["role"], readonly Part["partType"][]>> = {
  system: ["text", "file", "image"],
  user: ["text", "file", "image"],
  assistant: ["text", "reasoning", "tool_use", "file", "image"],
  tool: ["tool_result", "file", "image"],
};

const AUTHORS_BY_ROLE: Readonly<Record<Message["role"], readonly Message["author"][]>> = {
  system: ["harness"],
  user: ["human", "harness"],
  assistant: ["model", "harness"],
  tool: ["tool", "harness"],
};

export const MESSAGES: readonly Invariant[] = [
  {
    id: "I5",
    severity: "ERROR",
    statement: "In each trajectory, `seq` counts the messages from 0.",
    check({ model }, report) {
      for (const { messages } of model.trajectories) {
        const wrong = messages.find(({ seq }, position) => seq !== position);
        if (wrong) report({ en: `${wrong.id} is out of sequence`, zh: `${wrong.id} 的序号有误` }, wrong.loc);
      }
    },
  },
  {
    id: "I6",
    severity: "ERROR",
    statement: "Only the assistant reasons and calls, and only tool messages hold results.",
    check({ elements }, report) {
      elements.Message.forEach(({ role, parts }) => {
        const allowed = PARTS_BY_ROLE[role];
        parts.forEach(({ partType, loc }) => {
          if (!allowed.includes(partType))
            report(
              { en: `a ${role} message holds a ${partType} part`, zh: `${role} 消息中含有 ${partType} 内容` },
              loc,
            );
        });
      });
    },
  },
  {
    id: "I7",
    severity: "ERROR",
    statement: "A message's author fits its role, and only a model's reply has a usage.",
    check({ elements }, report) {
      elements.Message.forEach(({ role, author, usage, loc }) => {
        if (!AUTHORS_BY_ROLE[role].includes(author))
          report({ en: `a ${role} message has the author ${author}`, zh: `${role} 消息的作者是 ${author}` }, loc);
        else if (usage && author !== "model")
          report({ en: `a message by the ${author} has a usage`, zh: `作者为 ${author} 的消息带有用量` }, loc);
      });
    },
  },
  {
    id: "I8",
    severity: "ERROR",
    statement: "A result comes after the call that it answers.",
    check({ elements, positions }, report) {
      elements.Part.forEach(({ call, loc }, position) => {
        const called = call === undefined ? undefined : positions.Part.get(call);
        if (called === undefined) return;
        if (called > position || elements.Part[called]?.partType !== "tool_use")
          report({ en: `${call} is not an earlier call`, zh: `${call} 不是此前的调用` }, loc);
      });
    },
  },
  {
    id: "I9",
    severity: "WARNING",
    statement: "Every call that its source answers has a result.",
    check({ model, elements, positions }, report) {
      if (!model.capabilities.results) return;
      const answered = new Uint8Array(elements.Part.length);
      elements.Part.forEach(({ call }) => {
        const called = call === undefined ? undefined : positions.Part.get(call);
        if (called !== undefined) answered[called] = 1;
      });
      const isUnanswered = (part: Part, position: number): boolean =>
        part.partType === "tool_use" && part.expectsResult !== false && !answered[position];
      for (const { loc } of elements.Part.filter(isUnanswered))
        report({ en: "a call has no result", zh: "有调用没有结果" }, loc);
    },
  },
  {
    id: "I10",
    severity: "WARNING",
    statement: "Every result answers a call.",
    check({ elements }, report) {
      for (const { loc } of elements.Part.filter((part) => part.partType === "tool_result" && part.call === undefined))
        report({ en: "a result answers no call", zh: "有结果找不到对应的调用" }, loc);
    },
  },
  {
    id: "I11",
    severity: "WARNING",
    statement: "No call id is used twice in a trajectory.",
    check({ model }, report) {
      for (const { messages } of model.trajectories) {
        const used = new Set<string>();
        const use = (part: Part): void => {
          if (part.partType !== "tool_use" || part.callId === undefined) return;
          if (used.has(part.callId))
            report({ en: "a call has the id of an earlier one", zh: "有调用与此前的调用 ID 相同" }, part.loc);
          used.add(part.callId);
        };
        messages.forEach(({ parts }) => {
          parts.forEach(use);
        });
      }
    },
  },
];
