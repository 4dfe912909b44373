// Runs a property on the same cases every time. `FUZZ_TIMES=100 npm test -- fuzz` runs a hundred times as many.
import fc from "fast-check";

export const TIMES = Number(process.env.FUZZ_TIMES ?? 1);

export const holds = <Values>(property: fc.IRawProperty<Values>, runs = 300) =>
  fc.assert(property, { seed: 1, numRuns: runs * TIMES });

/** Text made of these pieces, which a parser gives a meaning to. */
export const textFrom = (pieces: string[], maxLength = 12) =>
  fc.string({ unit: fc.constantFrom(...pieces), maxLength, size: "max" });

/** Text that looks like JSON's own marks. */
export const jsonLike = textFrom([...'{}[]",:\\/~ a北😀\n\0', '{"a":1}'], 6);

/** JSON whose keys and strings are full of its own marks. */
export const { json, jsonObject } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(jsonLike, fc.integer(), fc.constantFrom(null, true, 1.5e-30)),
    fc.array(tie("json"), { maxLength: 3 }),
    tie("jsonObject"),
  ),
  jsonObject: fc.dictionary(jsonLike, tie("json"), { maxKeys: 3, noNullPrototype: true }),
}));
