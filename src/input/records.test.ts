import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../../test/support.js";
import { InputFile } from "./file.js";
import { headOf } from "./head.js";
import { recordsOf } from "./records.js";
import { salvage } from "./salvage.js";
import { DiskTree } from "./tree.js";

const fileWith = (content) => InputFile.in(new DiskTree(folderWith({ f: content })), "f");
const read = (content) =>
  [...recordsOf(fileWith(content))].map(({ value, loc, damage }) => [loc.line ?? loc.pointer, damage ?? value]);
const [a, b] = [{ a: 1 }, { b: "二" }];

test.each([
  [
    "plain lines",
    '{"a":1}\n{"b":"二"}\n',
    [
      [1, a],
      [2, b],
    ],
  ],
  [
    "no last line end",
    '{"a":1}\n{"b":"二"}',
    [
      [1, a],
      [2, b],
    ],
  ],
  [
    "a byte order mark, CRLF and blank lines",
    '\ufeff\r\n{"a":1}\r\n \r\n{"b":"二"}\r\n',
    [
      [2, a],
      [4, b],
    ],
  ],
  [
    "re-indented records",
    '{\n  "a": 1\n}\n{\n  "b": "二"\n}\n',
    [
      [1, a],
      [4, b],
    ],
  ],
  [
    "a list",
    '[{"a":1},\n{"b":"二"}]',
    [
      ["/0", a],
      ["/1", b],
    ],
  ],
  ["one object", '\ufeff{\n"a":\n1}', [["", a]]],
  [
    "raw line separators in a string",
    '{"a":"x\u2028y\u0085"}\n{"a":1}',
    [
      [1, { a: "x\u2028y\u0085" }],
      [2, a],
    ],
  ],
  [
    "a cut-off last line",
    '{"a":1}\n{"b":{"c":1}',
    [
      [1, a],
      [2, "cut-off"],
    ],
  ],
  [
    "a record glued to a stump",
    '{"a":1}\n{"x":"cu{"b":"二"}\n',
    [
      [1, a],
      [2, "glued"],
      [2, b],
    ],
  ],
  [
    "two records on a line",
    '{"a":1}\n{"a":1}{"b":"二"}\n',
    [
      [1, a],
      [2, "glued"],
      [2, a],
      [2, b],
    ],
  ],
  [
    "NUL bytes before a record",
    '{"a":1}\n\0\0\0{"b":"二"}\n',
    [
      [1, a],
      [2, "glued"],
      [2, b],
    ],
  ],
  [
    "a torn first line",
    '{"x":\n{"a":1}\n',
    [
      [1, "invalid-json"],
      [2, a],
    ],
  ],
  [
    "a cut-off re-indented record",
    '{\n  "a": 1\n}\n{\n  "x":\n{\n  "a": 1\n}\n',
    [
      [1, a],
      [4, "invalid-json"],
      [6, a],
    ],
  ],
  [
    "bytes of another encoding",
    Buffer.from('{"a":1}\n{"b":"\xb6\xfe"}\n', "latin1"),
    [
      [1, a],
      [2, "not-utf8"],
    ],
  ],
  [
    "nesting past the limit",
    `{"a":1}\n${"[".repeat(300)}${"]".repeat(300)}\n`,
    [
      [1, a],
      [2, "too-deep"],
    ],
  ],
])("%s", (_, content, expected) => {
  expect(read(content)).toEqual(expected);
});

test("Python's bare NaN and Infinity are null, however the records are saved", () => {
  const record = '{"a": NaN, "b": [Infinity,-Infinity], "c": "is NaN, "}';
  const value = { a: null, b: [null, null], c: "is NaN, " };
  const valuesIn = (content) => read(content).map(([, each]) => each);
  const indented = `{\n  ${record.slice(1, -1)}\n}\n`;
  for (const content of [`[${record},${record}]`, `${record}\n${record}`, indented + indented])
    expect(valuesIn(content)).toEqual([value, value]);
  expect(valuesIn(`{}\n${record}${record}\n`)).toEqual([{}, "glued", value, value]);
  expect(valuesIn('{}\n{"a": NaN, "b"}\n')).toEqual([{}, "invalid-json"]);
});

test("a line that spans chunks keeps every character", () => {
  const long = { text: "潮".repeat(800_000) };
  expect(read(`${JSON.stringify(long)}\r\n{"a":1}\n`)).toEqual([
    [1, long],
    [2, a],
  ]);
});

test.each([
  ['{"a": [1,\n 2,\n secret]}', /not valid/],
  ['{"a": [1,\n 2', /cut off/],
  [`${"[".repeat(100_000)}${"]".repeat(100_000)}`, /limit of 256 levels/],
])("a broken document says why, and quotes nothing (%#)", (content, cause) => {
  const { fault } = headOf(fileWith(content), 10);
  expect(fault?.en).toMatch(cause);
  expect(JSON.stringify(fault)).not.toContain("secret");
});

test("a whole record is recovered from behind any stump of its peer", () => {
  const record = fc.record({ type: fc.string(), id: fc.integer(), body: fc.jsonValue({ maxDepth: 2 }) });
  const property = fc.property(record, record, fc.nat(), (torn, whole, cut) => {
    const [tornText, wholeText] = [JSON.stringify(torn), JSON.stringify(whole)];
    const stump = tornText.slice(0, 1 + (cut % (tornText.length - 1)));
    expect(salvage(stump + wholeText, torn)).toEqual({ records: [JSON.parse(wholeText)], lost: true });
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
