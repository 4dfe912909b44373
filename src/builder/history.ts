/** Detects records copied from another session. An origin must be read before its forks. */
export class History {
  readonly #owners = new Map<string, string>();

  /** Whether another session had the record with this identity first. If none had, it is now `session`'s. */
  isCopy(identity: string, session: string): boolean {
    const owner = this.#owners.get(identity);
    if (owner === undefined) this.#owners.set(identity, session);
    return owner !== undefined && owner !== session;
  }
}
