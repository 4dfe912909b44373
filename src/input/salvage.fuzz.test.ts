import fc from "fast-check";
import { expect, test } from "vitest";
import { holds, json, jsonLike } from "../../test/fuzz.js";
import { salvage } from "./salvage.js";

const record = fc.record({ type: jsonLike, id: fc.nat(), body: json }, { noNullPrototype: true });
const records = fc.array(record, { maxLength: 3 });
const PEER = { type: "", id: 0, body: null };
const glued = (values, gap = "") => values.map((value) => JSON.stringify(value)).join(gap);
const stump = fc
  .tuple(record, fc.nat())
  .map(([torn, cut]) => glued([torn]).slice(0, 1 + (cut % (glued([torn]).length - 1))));

test("records with no line end between them all come back, and nothing is lost", () =>
  holds(
    fc.property(records, fc.constantFrom("", " ", "\r", "\t"), (values, gap) => {
      expect(salvage(glued(values, gap), undefined)).toEqual({ records: values, lost: false });
    }),
  ));

test("no cut of a record yields a value from inside it", () =>
  holds(
    fc.property(record, fc.constantFrom(PEER, undefined), (torn, previous) => {
      const text = glued([torn]);
      for (let cut = 1; cut < text.length; cut++)
        expect(salvage(text.slice(0, cut), previous), text.slice(0, cut)).toEqual({ records: [], lost: true });
    }),
  ));

test("the records before and after a stump come back in order", () =>
  holds(
    fc.property(records, stump, records, (before, torn, after) => {
      expect(salvage(glued(before) + torn + glued(after), PEER)).toEqual({
        records: [...before, ...after],
        lost: true,
      });
    }),
  ));

test("a run of NULs costs no record", () =>
  holds(
    fc.property(records, stump, records, fc.nat(9), (before, torn, after, more) => {
      const line = glued(before) + torn + "\0".repeat(1 + more) + glued(after);
      expect(salvage(line, undefined)).toEqual({ records: [...before, ...after], lost: true });
    }),
  ));
