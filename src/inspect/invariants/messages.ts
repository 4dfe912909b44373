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
        if (wrong) report(`${wrong.id} is out of sequence`, wrong.loc);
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
          if (!allowed.includes(partType)) report(`a ${role} message holds a ${partType} part`, loc);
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
        if (!AUTHORS_BY_ROLE[role].includes(author)) report(`a ${role} message has the author ${author}`, loc);
        else if (usage && author !== "model") report(`a message by the ${author} has a usage`, loc);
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
          report(`${call} is not an earlier call`, loc);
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
      for (const { loc } of elements.Part.filter(isUnanswered)) report("a call has no result", loc);
    },
  },
  {
    id: "I10",
    severity: "WARNING",
    statement: "Every result answers a call.",
    check({ elements }, report) {
      for (const { loc } of elements.Part.filter((part) => part.partType === "tool_result" && part.call === undefined))
        report("a result answers no call", loc);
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
          if (used.has(part.callId)) report("a call has the id of an earlier one", part.loc);
          used.add(part.callId);
        };
        messages.forEach(({ parts }) => {
          parts.forEach(use);
        });
      }
    },
  },
];
