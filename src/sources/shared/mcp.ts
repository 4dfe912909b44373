// The content blocks of the Model Context Protocol, which the Agent Client Protocol uses too.
import { asObject, type JsonObject } from "../../base/json.js";
import { type Block, file, image, text, unknownBlock } from "../../builder/parts.js";
import { textBlock } from "./content.js";

export function mcpBlock(block: JsonObject): Block {
  switch (block.type) {
    case "text":
      return textBlock(block);
    case "image":
      return image({ mediaType: block.mimeType, base64: block.data });
    case "audio":
    case "resource_link":
      return file({ mediaType: block.mimeType, base64: block.data, uri: block.uri });
    case "resource": {
      const resource = asObject(block.resource);
      return text(resource.text) ?? file({ mediaType: resource.mimeType, base64: resource.blob, uri: resource.uri });
    }
    default:
      return unknownBlock(block.type);
  }
}
