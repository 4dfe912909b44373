import type { Message } from "../../model/metamodel.js";
import { isOwnCall, totalUsage } from "../../model/usage.js";
import type { SideCall, Usage } from "../../model/values.js";
import type { Thread } from "../thread.js";

export interface Call {
  readonly thread: Thread;
  readonly record: Message | SideCall;
  readonly model: string | undefined;
}

export const isReply = (record: Call["record"]): record is Message => "role" in record;

export const usageOfCalls = (calls: readonly Call[]): Usage | undefined =>
  totalUsage(calls.map(({ record }) => record));

export const usualModelOf = ({ model, messages }: Thread): string | undefined =>
  model ?? messages.find((message) => message.model)?.model;

/** The model calls that a thread paid for. */
export function callsOf(thread: Thread): Call[] {
  const usual = usualModelOf(thread);
  const records = [...thread.messages.filter(isOwnCall), ...thread.sideCalls.filter(({ inherited }) => !inherited)];
  return records.map((record) => ({
    thread,
    record,
    model: record.model ?? (record.purpose === "remainder" ? undefined : usual),
  }));
}
