import type { Model } from "./document.js";
import { agentsByTrajectory } from "./elements.js";
import type { Message, Trajectory } from "./metamodel.js";
import { isOwnCall } from "./usage.js";
import type { Usage } from "./values.js";

export interface Spending {
  readonly trajectory: Trajectory;
  /** Absent for a side call. */
  readonly reply?: Message;
  /** It stands for any number of calls, which only a total holds. */
  readonly isRemainder?: boolean;
  readonly model?: string;
  readonly usage?: Usage;
  readonly timestamp?: string;
}

/** A session's own model calls, each with its model. Their usages add up to those of the trajectories. */
export function spendingOf(session: Model): Spending[] {
  const agents = agentsByTrajectory(session);
  return session.trajectories.flatMap((trajectory): Spending[] => {
    const usual = agents.get(trajectory.id)?.model;
    const replies = trajectory.messages.filter(isOwnCall).map((reply) => {
      const { model = usual, usage, timestamp } = reply;
      return { trajectory, reply, model, usage, timestamp };
    });
    const others = (trajectory.sideCalls ?? []).flatMap(({ purpose, model, usage, timestamp, inherited }) => {
      const isRemainder = purpose === "remainder";
      return inherited
        ? []
        : { trajectory, isRemainder, model: isRemainder ? model : (model ?? usual), usage, timestamp };
    });
    return [...replies, ...others];
  });
}
