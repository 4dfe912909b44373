// A model's name may be a customer's: a fine-tune, a deployment, an ARN. Only names made of public words are shown.

const FAMILIES =
  "claude|gpt|o|codex|gemini|gemma|deepseek|qwen|kimi|glm|minimax|grok|llama|mistral|devstral|codestral|doubao";
const MAKERS =
  "us|eu|global|openrouter|anthropic|openai|azure|bedrock|google|gemini|models|deepseek|qwen|moonshot|moonshotai|zai|z-ai|x-ai|minimax";
const VARIANTS =
  "opus|sonnet|haiku|codex|mini|nano|pro|max|plus|flash|lite|turbo|air|chat|code|coder|coding|for|reasoner|thinking|instruct|preview|exp|latest|fast|oss|seed|small|medium|large";
const VERSION = String.raw`[vkrma]?\d{1,4}[bo]?|20\d{6}`;

const PUBLIC_MODEL = new RegExp(
  String.raw`^(?:(?:${MAKERS})[/.:]){0,2}(?:${FAMILIES})\d?(?:[-.:@](?:${VARIANTS}|${VERSION})){0,8}(?:\[1m\])?$`,
  "i",
);

export function isPublicModel(name: string): boolean {
  return PUBLIC_MODEL.test(name);
}
