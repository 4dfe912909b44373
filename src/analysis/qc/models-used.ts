import type { Wording } from "../../base/languages.js";
import type { Message } from "../../model/metamodel.js";
import type { Subject } from "./check.js";

export const NO_MODEL: Wording = { en: "No reply has a recorded model.", zh: "没有任何回复记录了模型名称。" };

/** Each model of the main thread, as recorded, with its first reply. */
export function modelsUsed({ main: { replies, agent } }: Subject): Map<string, Message> {
  const firstReplies = new Map<string, Message>();
  for (const reply of replies) if (reply.model && !firstReplies.has(reply.model)) firstReplies.set(reply.model, reply);
  // The agent's setting may be an alias, such as `sonnet`, so it counts only where no reply names a model.
  const setting = agent?.model;
  if (firstReplies.size === 0 && setting && replies[0]) firstReplies.set(setting, replies[0]);
  return firstReplies;
}
