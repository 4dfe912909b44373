import type { Model } from "./document.js";
import { agentsByTrajectory } from "./elements.js";
import type { Message, Trajectory } from "./metamodel.js";
import { restOfUsage, totalUsage } from "./usage.js";
import type { Usage } from "./values.js";

export interface Spending {
  readonly trajectory: Trajectory;
  /** Absent for a side call, and for tokens that only the trajectory's total holds. */
  readonly reply?: Message;
  readonly model?: string;
  readonly usage?: Usage;
}

/** A session's own model calls, each with its model. Their usages add up to those of the trajectories. */
export function spendingOf(session: Model): Spending[] {
  const agents = agentsByTrajectory(session);
  return session.trajectories.flatMap((trajectory) => {
    const usual = agents.get(trajectory.id)?.model;
    const replies = trajectory.messages.filter(({ author, inherited }) => author === "model" && !inherited);
    const calls: Spending[] = [
      ...replies.map((reply) => ({ trajectory, reply, model: reply.model ?? usual, usage: reply.usage })),
      ...(trajectory.sideCalls ?? []).flatMap(({ model = usual, usage, inherited }) =>
        inherited ? [] : { trajectory, model, usage },
      ),
    ];
    const rest = restOfUsage(trajectory.usage, totalUsage(calls));
    // A total can be attributed to one model only if no other took part.
    const [only = usual, other] = new Set(calls.map(({ model }) => model));
    return rest ? [...calls, { trajectory, model: other === undefined ? only : undefined, usage: rest }] : calls;
  });
}
