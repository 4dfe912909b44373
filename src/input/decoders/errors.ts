import { InputError, UnreadableFileError } from "../../base/errors.js";

/** The data breaks off. It is thrown after all that came before has been yielded. */
export class BrokenStreamError extends InputError {
  constructor() {
    super("its data is cut off or damaged. Copy the file again");
  }
}

/** The data has changed since it was packed. Nothing shows where, so none of it can be trusted. */
export class ChecksumError extends UnreadableFileError {
  constructor() {
    super("its compressed data is damaged, and fails its own check. Copy the file again");
  }
}
