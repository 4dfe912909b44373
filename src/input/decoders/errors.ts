import { InputError, UnreadableFileError } from "../../base/errors.js";

/** The data breaks off. It is thrown after all that came before has been yielded. */
export class BrokenStreamError extends InputError {
  constructor() {
    super({ en: "its data is cut off or damaged. Copy the file again", zh: "数据被截断或已损坏。请重新复制文件" });
  }
}

/** The data has changed since it was packed. Nothing shows where, so none of it can be trusted. */
export class ChecksumError extends UnreadableFileError {
  constructor() {
    super({
      en: "its compressed data is damaged, and fails its own check. Copy the file again",
      zh: "压缩数据已损坏，校验不通过。请重新复制文件",
    });
  }
}
