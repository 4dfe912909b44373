// What a request says of itself: its prompt, its model, its tokens and how it ended.
import { asCount, asName, asObject, asObjects, asString, isObject, type JsonObject } from "../../base/json.js";
import { type Block, file, image, text, unknownBlock } from "../../builder/parts.js";
import type { InputRecord } from "../../input/json-lines.js";
import type { Loc, Usage } from "../../model/values.js";
import { joinedText } from "../shared/content.js";

export interface StoredRequest extends InputRecord {
  readonly abandoned?: boolean;
}

/** The place of `value`, which lies at `path` from `loc` unless a later line of the log put it there. */
export type Locate = (value: unknown, loc: Loc, ...path: readonly (string | number)[]) => Loc;

export const metadataOf = (request: unknown): JsonObject => asObject(asObject(asObject(request).result).metadata);

/** The path of a URI, or of a place in a file. */
export function pathOf(value: unknown): string | undefined {
  const { uri = value } = asObject(value);
  return asName(asObject(uri).fsPath) ?? asName(asObject(uri).path);
}

const [IMAGE, TEXT, OPAQUE, CACHE_MARK, DOCUMENT] = [0, 1, 2, 3, 4];

/** A message as Copilot sent it. The parts' types were words before they were numbers. */
export function renderedBlocks(rendered: unknown): Block[] {
  if (typeof rendered === "string") return [text(rendered)];
  return asObjects(rendered).flatMap((part): Block | Block[] => {
    const { type, imageUrl = part.image_url, documentData } = part;
    if (type === TEXT || type === "text") return text(part.text) ?? [];
    if (type === IMAGE || type === "image_url")
      return image({ uri: asObject(imageUrl).url, mediaType: asObject(imageUrl).mediaType });
    if (type === DOCUMENT)
      return file({ base64: asObject(documentData).data, mediaType: asObject(documentData).mediaType });
    return type === CACHE_MARK || type === OPAQUE ? [] : unknownBlock(type);
  });
}

function attachmentOf({ kind, isImage, name, value, mimeType }: JsonObject): Block {
  if (kind === "image" || isImage) return image({ mediaType: mimeType });
  if (typeof value === "string" && value !== "") return file({ uri: name }, value);
  const uri = pathOf(value);
  return uri === undefined ? undefined : file({ uri });
}

/** What was typed. Its rendered form holds the attachments; without that, they are parts of their own. */
export function promptOf(request: JsonObject): Block[] {
  const { message, variableData } = request;
  const typed = asString(isObject(message) ? message.text : message) ?? "";
  const rendered = renderedBlocks(metadataOf(request).renderedUserMessage);
  if (rendered.length === 0) return [text(typed), ...asObjects(asObject(variableData).variables).map(attachmentOf)];
  const others = rendered.filter((block) => block?.partType !== "text");
  return [{ partType: "text", content: typed, sentAs: joinedText(rendered) }, ...others];
}

export function modelOf(request: JsonObject): string | undefined {
  // The id opens with the extension that offers the model.
  const chosen = asName(request.modelId)?.replace(/^[^/]*\//, "");
  // The footer reads "GPT-5 • 1x".
  const shown = asName(asString(asObject(request.result).details)?.split(" • ", 1)[0]);
  const named = chosen === "auto" ? shown : (chosen ?? shown);
  const resolved = asName(metadataOf(request).resolvedModel);
  // Copilot's service may answer with the name of a deployment, and not of its model.
  return resolved?.startsWith("capi-") ? (named ?? resolved) : (resolved ?? named);
}

/** The tokens of the turn's last model call. */
export function lastUsageOf(request: JsonObject): Usage {
  const [usage, metadata] = [asObject(asObject(request.result).usage), metadataOf(request)];
  return {
    inputTokens: asCount(usage.promptTokens ?? metadata.promptTokens ?? request.promptTokens),
    outputTokens: asCount(usage.completionTokens ?? metadata.outputTokens),
  };
}

const [COMPLETE, CANCELLED, FAILED] = [1, 2, 3];

export function endOf(request: JsonObject): "completed" | "interrupted" | "error" | "limit" | undefined {
  const state = asObject(request.modelState).value;
  const error = errorOf(request);
  if (request.isCanceled === true || state === CANCELLED || error.code === "canceled") return "interrupted";
  if (state === FAILED || error.message !== undefined) return "error";
  if (metadataOf(request).maxToolCallsExceeded) return "limit";
  return isObject(request.result) ? "completed" : undefined;
}

export const isUnderWay = ({ result, modelState }: JsonObject): boolean =>
  !isObject(result) && asObject(modelState).value !== COMPLETE;

export const errorOf = (request: JsonObject): JsonObject =>
  asObject(asObject(request.result).errorDetails ?? request.responseErrorDetails);

/** The user undid it, and VS Code takes it out at the next prompt. With `afterUndoStop`, only some edits were undone. */
export function isUndone({ isHidden, shouldBeRemovedOnSend: removal }: JsonObject): boolean {
  return isHidden === true || (isObject(removal) && !removal.afterUndoStop);
}
