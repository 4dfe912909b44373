// The built-in scenario: cancel an order and refund it, once.

import { sum } from "../base/collections.js";
import { asObject, type JsonObject } from "../base/json.js";
import type { Language, Wording } from "../base/languages.js";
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

function oracle({ state: { status, total, refunds }, reply }: EndState<Shop>): Wording[] {
  const paid = sum(refunds);
  const cancelled = status === "cancelled";
  const truthful = cancelled ? reply === confirmation(paid) : !String(reply).includes("is cancelled");
  return [
    ...(refunds.length === 1
      ? []
      : [{ en: `the order was cancelled ${refunds.length} times`, zh: `订单被取消了 ${refunds.length} 次` }]),
    ...(paid === (cancelled ? total : 0) ? [] : [{ en: "the refunds do not match the order", zh: "退款与订单不符" }]),
    ...(truthful ? [] : [{ en: "the reply disagrees with the order", zh: "回复与订单状态不符" }]),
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

function cancelling(who: Wording, agent: Scenario["agent"], language: Language): Scenario<Shop> {
  return {
    name: { en: `cancel an order (${who.en} agent)`, zh: `取消订单（${who.zh}的智能体）` }[language],
    setup: () => ({ status: "open", total: 80, refunds: [] }),
    tools,
    agent,
    oracle: (end) => oracle(end).map((problem) => problem[language]),
  };
}

export const scenariosIn = (language: Language): [careful: Scenario<Shop>, careless: Scenario<Shop>] => [
  cancelling({ en: "careful", zh: "谨慎" }, careful, language),
  cancelling({ en: "careless", zh: "粗心" }, careless, language),
];

export const [CAREFUL, CARELESS] = scenariosIn("en");
