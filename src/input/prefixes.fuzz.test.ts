import fc from "fast-check";
import { expect, test } from "vitest";
import { holds } from "../../test/fuzz.js";
import { folderWith } from "../../test/support.js";
import { InputFile } from "./file.js";
import { contentsOf } from "./prefixes.js";
import { DiskTree } from "./tree.js";

const text = fc
  .array(fc.constantFrom("a", "b", "a".repeat(700)), { minLength: 1, maxLength: 4 })
  .map((pieces) => pieces.join(""));

test("a file's content leads to another's exactly if it starts with that file", () => {
  holds(
    fc.property(fc.array(text, { maxLength: 6 }), (texts) => {
      const tree = new DiskTree(folderWith({ ...texts }), {});
      const files = texts.map((_, index) => InputFile.in(tree, String(index)));
      const contents = contentsOf(files);
      const startsOf = (content) => (content ? [content, ...startsOf(content.start)] : []);
      expect(
        files.map((file) => files.map((other) => startsOf(contents.get(file)).includes(contents.get(other)))),
      ).toEqual(texts.map((whole) => texts.map((start) => whole.startsWith(start))));
    }),
    60,
  );
});
