import type { Prices } from "./prices.js";

/** The user's own price list, if there is one. The libraries that read it are loaded only then. */
export async function givenPrices(path: string | undefined): Promise<Prices | undefined> {
  return path === undefined ? undefined : (await import("./load.js")).loadPrices(path);
}
