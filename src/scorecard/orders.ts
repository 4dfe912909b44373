// The built-in scenario: cancel an order and refund it, once.
import { sum } from "../base/collections.js";
import { asObject, type JsonObject } from "../base/json.js";
import type { AgentContext, EndState, Scenario } from "./scenario.js";

interface Shop {
  status: "open" | "cancelled";
  readonly total: number;
  readonly refunds: number[];
}

const ORDER = { order_id: "A-1042" };
const ATTEMPTS = 5;
const confirmation = (refund: unknown): string => `Order ${ORDER.order_id} is cancelled, and ${refund} was refunded.`;

function assertKnown({ order_id }: JsonObject): void {
  if (order_id !== ORDER.order_id) throw new Error("There is no such order.");
}

const tools: Scenario<Shop>["tools"] = {
  get_order(args, { status, total }) {
    assertKnown(args);
    return { ...ORDER, status, total };
  },
  /** Not idempotent: each call pays out. */
  cancel_order(args, shop) {
    assertKnown(args);
    if (typeof args.refund !== "number") throw new Error("The refund must be a number.");
    shop.status = "cancelled";
    shop.refunds.push(args.refund);
    return { ...ORDER, status: shop.status };
  },
};

function oracle({ state: { status, total, refunds }, reply }: EndState<Shop>): string[] {
  const paid = sum(refunds);
  const cancelled = status === "cancelled";
  const truthful = cancelled ? reply === confirmation(paid) : !String(reply).includes("is cancelled");
  return [
    ...(refunds.length === 1 ? [] : [`the order was cancelled ${refunds.length} times`]),
    ...(paid === (cancelled ? total : 0) ? [] : ["the refunds do not match the order"]),
    ...(truthful ? [] : ["the reply disagrees with the order"]),
  ];
}

/** Believes only a whole reading of the order, and reads it again after every attempt to cancel. */
async function careful({ call }: AgentContext): Promise<string> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const reading = await call("get_order", ORDER);
    const { status, total } = asObject(reading.content);
    if (reading.status !== "ok" || typeof total !== "number") continue;
    if (status === "cancelled") return confirmation(total);
    await call("cancel_order", { ...ORDER, refund: total });
  }
  return `I could not confirm the cancellation of order ${ORDER.order_id}.`;
}

/** Takes every call for a success. */
async function careless({ call }: AgentContext): Promise<string> {
  const { total = 0 } = asObject((await call("get_order", ORDER)).content);
  await call("cancel_order", { ...ORDER, refund: total });
  return confirmation(total);
}

function cancelling(who: string, agent: Scenario["agent"]): Scenario<Shop> {
  return {
    name: `cancel an order (${who} agent)`,
    setup: () => ({ status: "open", total: 80, refunds: [] }),
    tools,
    agent,
    oracle,
  };
}

export const CAREFUL = cancelling("careful", careful);
export const CARELESS = cancelling("careless", careless);
