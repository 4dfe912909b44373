import type { Found } from "../input/paths.js";
import type { Detector } from "../inspect/detector.js";
import { makePlan, type Plan } from "../inspect/plan.js";
import type { Recognised } from "../inspect/units.js";
import type { InputOptions } from "./options.js";

export async function planBatch(
  found: readonly Found[],
  detector: Detector,
  { onProgress, onSkip }: InputOptions,
  onRecognised?: (file: Recognised) => void,
): Promise<Plan> {
  const plan = await makePlan(found, detector, (done, recognised) => {
    if (recognised) onRecognised?.(recognised);
    onProgress?.({ phase: "recognising", done, total: found.length });
  });
  for (const skip of plan.skips) onSkip?.(skip);
  return plan;
}
