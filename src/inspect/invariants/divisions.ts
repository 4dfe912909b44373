// Turns, steps, epochs and subagents divide the messages soundly.
import type { Invariant } from "./contract.js";

export const DIVISIONS: readonly Invariant[] = [
  {
    id: "I12",
    severity: "ERROR",
    statement: "Turns follow each other without overlap, inside their trajectory.",
    check({ model }, report) {
      for (const { turns, messages } of model.trajectories) {
        let end = -1;
        for (const { id, firstSeq, lastSeq, loc } of turns) {
          if (firstSeq <= end || lastSeq < firstSeq || lastSeq >= messages.length)
            report({ en: `${id} is out of order`, zh: `${id} 的顺序有误` }, loc);
          end = lastSeq;
        }
      }
    },
  },
  {
    id: "I13",
    severity: "ERROR",
    statement: "Steps are in order, no message lies in two, and every reply of a model lies in one.",
    check({ elements, positions }, report) {
      const stepOf = new Array<number | undefined>(elements.Message.length);
      let previous = -1;
      elements.Step.forEach(({ id, messages, loc }, step) => {
        let first: number | undefined;
        let overlaps = false;
        messages.forEach((message) => {
          const place = positions.Message.get(message);
          if (place === undefined) return;
          first ??= place;
          overlaps ||= (stepOf[place] ?? step) !== step;
          stepOf[place] = step;
        });
        first ??= -1;
        if (first <= previous || overlaps) report({ en: `${id} is out of order`, zh: `${id} 的顺序有误` }, loc);
        previous = first;
      });
      elements.Message.forEach(({ id, author, loc }, place) => {
        if (author === "model" && stepOf[place] === undefined)
          report({ en: `${id} lies in no step`, zh: `${id} 不属于任何步骤` }, loc);
      });
    },
  },
  {
    id: "I14",
    severity: "ERROR",
    statement: "Compactions are in order, and point into their trajectory.",
    check({ model }, report) {
      for (const { compactionRecords, messages } of model.trajectories) {
        let previous = 0;
        for (const { id, atSeq, loc } of compactionRecords) {
          if (atSeq < previous || atSeq > messages.length)
            report({ en: `${id} is out of order or range`, zh: `${id} 的顺序或范围有误` }, loc);
          previous = atSeq;
        }
      }
    },
  },
  {
    id: "I15",
    severity: "ERROR",
    statement: "Epochs start at the first message, and each later one at a later message.",
    check({ model }, report) {
      for (const { contextEpochs, messages } of model.trajectories) {
        let previous: number | undefined;
        for (const { id, baselineSeq, loc } of contextEpochs) {
          const inOrder = previous === undefined ? baselineSeq === 0 : baselineSeq > previous;
          if (!inOrder || baselineSeq >= messages.length)
            report({ en: `${id} is out of order or range`, zh: `${id} 的顺序或范围有误` }, loc);
          previous = baselineSeq;
        }
      }
    },
  },
  {
    id: "I16",
    severity: "ERROR",
    statement: "No trajectory is its own subagent, directly or through others.",
    check({ model }, report) {
      // Take away the trajectories that no remaining one links to. What stays lies on a cycle, or below one.
      const remaining = new Map(model.trajectories.map((trajectory) => [trajectory.id, { trajectory, parents: 0 }]));
      const childrenOf = (links: readonly { child?: string }[]) =>
        links.flatMap(({ child }) => remaining.get(child ?? "") ?? []);
      for (const { subagentLinks } of model.trajectories)
        for (const child of childrenOf(subagentLinks)) child.parents++;
      const free = [...remaining.values()].filter(({ parents }) => parents === 0);
      for (const { trajectory } of free) {
        remaining.delete(trajectory.id);
        for (const child of childrenOf(trajectory.subagentLinks)) if (--child.parents === 0) free.push(child);
      }
      for (const { trajectory } of remaining.values())
        report(
          { en: `the links to ${trajectory.id} form a cycle`, zh: `指向 ${trajectory.id} 的链接形成了循环` },
          trajectory.loc,
        );
    },
  },
];
