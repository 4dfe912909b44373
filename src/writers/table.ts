import { modelWriter } from "./model.js";
import type { Writer } from "./writer.js";

// biome-ignore format: one writer a line
export const WRITERS: readonly Writer[] = [
  modelWriter,
];
