// What a plugin receives, since it cannot import a trajkit that is installed globally. Whatever is here stays for good.
import { at, faults } from "../analysis/qc/check.js";
import { choice, count, flag, ratio, tags } from "../analysis/qc/options.js";
import { asArray, asCount, asName, asObject, asString, tryJson } from "../base/json.js";
import { MALFORMED, MAPPED, noise, REPEATED, unknown } from "../builder/fate.js";
import { call, image, jsonCall, reasoning, text, unknownBlock } from "../builder/parts.js";
import { fromEpochMs, fromIso } from "../builder/time.js";
import { textOf as textOfFile } from "../input/bytes.js";
import { itemsOf, recordsOf } from "../input/records.js";
import { textOf } from "../model/messages.js";

const { freeze } = Object;

/** Frozen, since all plugins share it. */
export const KIT = freeze({
  input: freeze({ recordsOf, itemsOf, textOf: textOfFile }),
  json: freeze({ asObject, asArray, asString, asName, asCount, tryJson }),
  time: freeze({ fromIso, fromEpochMs }),
  part: freeze({ text, reasoning, call, jsonCall, image, unknownBlock }),
  fate: freeze({ MAPPED, REPEATED, MALFORMED, noise, unknown }),
  option: freeze({ count, ratio, flag, choice, tags }),
  quality: freeze({ at, textOf, faults }),
});
