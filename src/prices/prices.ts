/** A user's price list, as plain data. */
export interface Prices {
  readonly currency: string;
  readonly version: string;
}
