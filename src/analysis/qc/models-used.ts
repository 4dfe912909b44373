import { fitsPattern } from "../../base/wildcard.js";
import type { Message } from "../../model/metamodel.js";
import { modelNameForms, withPlainVersion } from "../../model/model-name.js";
import type { ThreadView } from "../../model/run/thread.js";
import type { Judgement, Subject } from "./check.js";
import type { QcConfig } from "./config.js";

export const NO_MODEL: Judgement = {
  skip: { en: "No reply has a recorded model.", zh: "没有任何回复记录了模型名称。" },
  unchecked: true,
};

/** The replies whose model is known, each with that model as recorded. */
export function modelsByReply({ replies, agent }: ThreadView): [Message, string][] {
  // The agent's setting may be an alias, such as `sonnet`, so it counts only where no reply names a model.
  const setting = replies.some(({ model }) => model) ? undefined : agent?.model;
  return replies.flatMap((reply): [Message, string][] => {
    const model = reply.model || setting;
    return model ? [[reply, model]] : [];
  });
}

/** Each model of the main thread, with its first reply. */
export function modelsUsed({ main }: Subject): Map<string, Message> {
  const firstReplies = new Map<string, Message>();
  for (const [reply, model] of modelsByReply(main)) if (!firstReplies.has(model)) firstReplies.set(model, reply);
  return firstReplies;
}

/** A pattern keeps its own marks, so one that names a date or a provider allows no other. */
export function isAmong(name: string, patterns: readonly string[]): boolean {
  const plain = patterns.map((pattern) => withPlainVersion(pattern.trim().toLowerCase()));
  return modelNameForms(name).some((form) => plain.some((pattern) => fitsPattern(withPlainVersion(form), pattern)));
}

/** The test of the gate's allow-list, if it has one that is on. */
export function allowedModels({ checks }: QcConfig): ((name: string) => boolean) | undefined {
  const settings = checks["model-allowlist"];
  const models = settings?.enabled ? settings.models : undefined;
  return Array.isArray(models) && models.length > 0 ? (name) => isAmong(name, models) : undefined;
}
