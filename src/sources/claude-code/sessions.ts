// Finds the sessions in a file that was joined from several. One session's records can have two ids, as when it
// starts from another's plan, so a session starts only where a new chain leads to another id.
import { asObject, type JsonObject } from "../../base/json.js";
import type { InputFile } from "../../input/file.js";
import { recordsOf } from "../../input/records.js";
import { Sieve } from "../../input/sieve.js";
import { isRoot, parentOf } from "./chain.js";

const LINKS = new Sieve({
  type: "keep",
  subtype: "keep",
  uuid: "keep",
  parentUuid: "keep",
  logicalParentUuid: "keep",
  isSidechain: "keep",
  sessionId: "keep",
  "*": "drop",
});

/** A stretch of the file. A place is a count of the records that have a session id. */
interface Stretch {
  readonly place: number;
  /** The session id of its last message. */
  id?: unknown;
}

interface Survey {
  readonly sessions: readonly Stretch[];
  /** The number of the first session with each id. */
  readonly numbers: ReadonlyMap<unknown, number>;
  /** Where each uuid first comes. */
  readonly places: ReadonlyMap<unknown, number>;
}

function survey(file: InputFile): Survey {
  const chains: Stretch[] = [];
  const places = new Map<unknown, number>();
  let place = 0;
  let latestId: unknown;
  /** Where the records begin that come before a chain and already have its id. */
  let preamble: number | undefined;
  for (const { value } of recordsOf(file, { sieve: LINKS })) {
    const record = asObject(value);
    const { type, uuid, sessionId } = record;
    if (sessionId === undefined) continue;
    place++;
    if (uuid === undefined) {
      if (sessionId !== latestId) preamble ??= place;
      continue;
    }
    if (isRoot(record) || (sessionId !== latestId && !places.has(parentOf(record))))
      chains.push({ place: preamble ?? place });
    const chain = chains.at(-1);
    if (chain && (type === "user" || type === "assistant")) chain.id = sessionId;
    if (!places.has(uuid)) places.set(uuid, place);
    latestId = sessionId;
    preamble = undefined;
  }
  const named = chains.filter(({ id }) => id !== undefined);
  const sessions = named.filter(({ id }, index) => id !== named[index - 1]?.id);
  return { sessions, numbers: new Map(sessions.map(({ id }, index) => [id, index] as const).reverse()), places };
}

/** Follows a file's records. It surveys the file only once a second id or a second root has come. */
export class Sessions {
  readonly #file: InputFile;
  #survey: Survey | undefined;
  #index = 0;
  #place = 0;
  #roots = 0;
  #firstId: unknown;
  #latest: JsonObject | undefined;

  constructor(file: InputFile) {
    this.#file = file;
  }

  /** The number of the session that the next record is in. The same record may be given twice in a row. */
  follow(record: JsonObject): number {
    const { sessionId } = record;
    if (sessionId === undefined || record === this.#latest) return this.#index;
    this.#latest = record;
    this.#place++;
    this.#firstId ??= sessionId;
    if (sessionId !== this.#firstId || (isRoot(record) && this.#roots++ > 0)) this.#survey ??= survey(this.#file);
    if (this.#survey?.sessions[this.#index + 1]?.place === this.#place) this.#index++;
    return this.#index;
  }

  /** Whether an earlier session of the file has this record, as a fork's origin does. */
  isCopy(uuid: string): boolean {
    const survey = this.#survey;
    if (!survey || this.#index === 0) return false;
    return (survey.places.get(uuid) ?? this.#place) < (survey.sessions[this.#index]?.place ?? 0);
  }

  /** The number of the session with this id, or else 0. Ask only after the first session has ended. */
  numberOf(id: unknown): number {
    return this.#survey?.numbers.get(id) ?? 0;
  }
}
