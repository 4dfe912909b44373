// A folder in which a harness may have left results. It may lie above the PATH, so it is reached from an input file.

import { posix } from "node:path";
import { getOrCreate } from "../base/collections.js";
import { errorCode, InputError, type Warn, wordedCause } from "../base/errors.js";
import { isObject, type JsonObject } from "../base/json.js";
import { verbatim, type Wording } from "../base/languages.js";
import { prefixOf, textOf } from "../input/bytes.js";
import type { InputFile } from "../input/file.js";
import { documentOf, rootOf } from "../input/records.js";
import type { TreeEntry } from "../input/tree.js";
import type { Loc } from "../model/values.js";

export const START_BYTES = 256;

export interface Stated<Value> {
  readonly value: Value;
  readonly loc: Loc;
}

/** What the folders of one batch share. There is one object for each folder, by its whole path. */
export interface Folders {
  readonly known: Map<string, ResultFolder>;
  readonly warn: Warn;
}

function objectIn(file: InputFile): JsonObject {
  const value = documentOf(file);
  if (isObject(value)) return value;
  throw new InputError({ en: "it holds no JSON object", zh: "其中没有 JSON 对象" });
}

export class ResultFolder {
  readonly #folders: Folders;
  readonly #from: InputFile;
  readonly #relative: string;
  readonly #whole: string;
  #kept: Map<unknown, unknown> | undefined;

  constructor(folders: Folders, from: InputFile, relative: string, whole: string) {
    this.#folders = folders;
    this.#from = from;
    this.#relative = relative;
    this.#whole = whole;
  }

  get name(): string {
    return posix.basename(this.#whole);
  }

  get display(): string {
    return posix.join(posix.dirname(this.#from.display), this.#relative);
  }

  /** The folder at a path from this one, whether or not it exists. */
  at(path: string): ResultFolder {
    const whole = posix.join(this.#whole, path);
    const make = (): ResultFolder =>
      new ResultFolder(this.#folders, this.#from, posix.join(this.#relative, path), whole);
    return getOrCreate(this.#folders.known, whole, make);
  }

  /** Works something out once for this folder. */
  once<Value>(work: (folder: ResultFolder) => Value): Value {
    this.#kept ??= new Map();
    if (!this.#kept.has(work)) this.#kept.set(work, work(this));
    return this.#kept.get(work) as Value;
  }

  names(kind: TreeEntry["kind"]): string[] {
    return this.#from.list(this.#relative).flatMap((entry) => (entry.kind === kind ? entry.name : []));
  }

  has(path: string): boolean {
    return this.#file(path) !== undefined;
  }

  start(path: string): string {
    return new TextDecoder().decode(this.read(path, (file) => prefixOf(file, START_BYTES))?.value);
  }

  text(path: string): Stated<string> | undefined {
    return this.read(path, textOf);
  }

  /** `isResult` is asked only if the file is damaged, since other programs use the same names. */
  record(path: string, isResult = (): boolean => true): Stated<JsonObject> | undefined {
    return this.read(path, objectIn, isResult);
  }

  /** Undefined if the file is missing or damaged. */
  read<Value>(
    path: string,
    parse: (file: InputFile) => Value,
    isResult = (): boolean => false,
  ): Stated<Value> | undefined {
    const file = this.#file(path);
    try {
      return file && { value: parse(file), loc: rootOf(file) };
    } catch (error) {
      if (!(error instanceof InputError) && errorCode(error) === undefined) throw error;
      if (isResult()) this.warn(path, wordedCause(error));
      return undefined;
    }
  }

  warn(path: string, cause: Wording, scope = verbatim("")): void {
    const file = posix.join(this.display, path);
    this.#folders.warn({
      en: `No outcome is taken from ${file}${scope.en}: ${cause.en}.`,
      zh: `未采用 ${file} 中${scope.zh}的结果：${cause.zh}。`,
    });
  }

  #file(path: string): InputFile | undefined {
    return this.#from.beside(posix.join(this.#relative, path));
  }
}
