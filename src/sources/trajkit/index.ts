// trajkit's own model JSON, so that a stored model can be linted or exported later.

import { InputError } from "../../base/errors.js";
import { asObject, isObject } from "../../base/json.js";
import { damaged, typeName } from "../../builder/fate.js";
import type { InputRecord } from "../../input/json-lines.js";
import { recordsOf } from "../../input/records.js";
import { DOCUMENT, type Model, SCHEMA_VERSION } from "../../model/document.js";
import { describeTypeFault, findTypeFault } from "../../model/type-check.js";
import type { Loc } from "../../model/values.js";
import { anyRecord, COMPACTS, firstRecord, hasKeys, RECORDS_ALL, type Source } from "../contract.js";
import { MODEL_KEYS } from "./keys.js";
import { migrated } from "./migrate.js";

/** Enters a key that holds conversation, and that this release does not read, in the model's own ledger. */
function withDrift(model: Model, loc: Loc): Model {
  const key = MODEL_KEYS(model);
  if (key === undefined) return model;
  const { ledger } = model;
  const type = typeName(key);
  // A model that is stored again keeps both the key and the entry.
  if (ledger.unknownTypes.some((entry) => entry.type === type)) return model;
  const unknownTypes = [...ledger.unknownTypes, { level: "field" as const, type, count: 1, locs: [loc] }];
  return { ...model, ledger: { ...ledger, total: ledger.total + 1, unknown: ledger.unknown + 1, unknownTypes } };
}

function storedModel({ value, loc }: InputRecord): Model | InputError {
  const version = asObject(value).schemaVersion;
  if (typeof version === "number" && version > SCHEMA_VERSION) {
    return new InputError({
      en: `it is a model of version ${version}, and this trajkit reads up to ${SCHEMA_VERSION}. Upgrade trajkit`,
      zh: `这是版本 ${version} 的模型，而当前的 trajkit 最高只能读取版本 ${SCHEMA_VERSION}。请升级 trajkit`,
    });
  }
  const fault = findTypeFault(DOCUMENT, value);
  if (!fault) return withDrift(migrated(value as Model), loc);
  const { en, zh } = describeTypeFault(fault);
  return new InputError({ en: `it is not a valid model: ${en}`, zh: `不是合法的模型：${zh}` });
}

export const trajkit: Source = {
  id: "trajkit",
  name: "trajkit model",
  faces: [
    {
      id: "model",
      title: { en: "the output of `convert --to model`", zh: "`convert --to model` 的输出" },
      indexKeys: ["provenance", "trajectories"],
      signals: [
        {
          id: "provenance",
          weight: 3,
          origin: "`provenance.ruleVersion` and `face`, schema version 1",
          test: anyRecord(({ provenance }) => isObject(provenance) && hasKeys(provenance, "ruleVersion", "face")),
        },
        {
          id: "document-keys",
          weight: 2,
          origin: "`schemaVersion`, `trajectories` and `ledger`, schema version 1",
          test: anyRecord((record) => hasKeys(record, "schemaVersion", "trajectories", "ledger")),
        },
      ],
      // A stored model brings its own capabilities and grades.
      capabilities: RECORDS_ALL,
      grades: { ...COMPACTS, SubagentLink: "ok" },
      *read(file, context) {
        for (const record of recordsOf(file)) {
          const model = storedModel(record);
          if (model instanceof InputError) {
            const unread = context.session(record.loc);
            unread.account(record.loc, damaged(record.damage ?? "malformed"));
            if (!record.damage) unread.lose(undefined, record.loc, model.wording);
            yield unread;
          } else yield model;
        }
      },
    },
    {
      id: "partial",
      title: { en: "a shard's partial file", zh: "分片结果文件" },
      indexKeys: ["format", "shard"],
      signals: [
        {
          id: "partial-format",
          weight: 3,
          origin: "`format` in the first line, partial file version 1",
          test: firstRecord(({ format }) => format === "trajkit-partial"),
        },
        {
          id: "shard-keys",
          weight: 1,
          origin: "`shard` and `batch`, partial file version 1",
          test: firstRecord((record) => hasKeys(record, "shard", "batch")),
        },
      ],
      instead: {
        en: "Give it to `trajkit merge`, with the files of the other shards.",
        zh: "请把它和其他分片的文件一起交给 `trajkit merge`。",
      },
    },
  ],
};
