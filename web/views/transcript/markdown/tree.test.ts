import fc from "fast-check";
import { expect, test } from "vitest";
import { treeOf } from "./tree.js";

const spelled = (node) => (node.tag ? `<${node.tag}>${node.children.map(spelled).join("")}</>` : node.text);
const shown = (text, prose = "reply") => treeOf(text, prose)?.root.children.map(spelled).join("");

test.each([
  ["**注意：**请先备份", "<p><strong>注意：</>请先备份</>"],
  ["这是**“重点”**内容，**（一）**和**二。**", "<p>这是<strong>“重点”</>内容，<strong>（一）</>和<strong>二。</></>"],
  ["运行**`make`**即可", "<p>运行<strong><code>make</></>即可</>"],
  ["a *b* _c_ ~~d~~ **.env** **/tmp**", "<p>a <em>b</> <em>c</> <s>d</> <strong>.env</> <strong>/tmp</></>"],
  ["> a\n> b", "<blockquote><p>a\nb</></>"],
  ["- a\n  ```sh\n  ls\n  ```", "<ul><li>a<figure><language>sh</><pre>ls</></></></>"],
  ["|a|\n|-|\n|`b\\|c`|", "<table><thead><tr><th>a</></></><tbody><tr><td><code>b|c</></></></></>"],
  ["[docs](https://example.com/a)", "<p><a>docs</><address>https://example.com/a</></>"],
  [">>> 1 + 1\n2", "<figure><pre>>>> 1 + 1\n2</></>"],
])("renders %j", (text, tree) => expect(shown(text)).toBe(tree));

test.each([
  "pkg/__init__.py and __main__",
  "src/**/*.ts, lib/*/x/*.js and **/*.md",
  "x**2 + y**2 = 2*3*4",
  "C:\\Users\\me\\.config and \\d+\\.\\(x\\)",
  "handlers[0](event) &lt; <b>c</b>",
  "logs\\*.txt and \\*stars\\*",
  "[note]: https://example.com",
  "make \\\n    install",
  "<task>\nfirst\n    second\n</task>",
])("leaves %j as it is", (text) => {
  for (const prose of ["reply", "prompt"]) expect(shown(text, prose)).toBe(`<p>${text}</>`);
});

test("a prompt keeps its single stars", () => {
  expect(shown("f(*a, b*) _x_ \\* **y**", "prompt")).toBe("<p>f(*a, b*) _x_ \\* <strong>y</></>");
});

test.each(["|a|\n|-|\n|b|surplus|", '[a](https://example.com "title")', `${"> ".repeat(200)}deep`])(
  "%j is not rendered, since a word would be hidden",
  (text) => expect(shown(text)).toBeUndefined(),
);

test("every letter is shown once, at its place in the source", () => {
  const pieces = [
    "a",
    "字",
    " ",
    "\n",
    "\r\n",
    "\t",
    "*",
    "**",
    "`",
    "```",
    "> ",
    "- ",
    "# ",
    "|",
    "\\",
    "[",
    "](b.c)",
  ];
  const texts = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((some) => some.join(""));
  fc.assert(
    fc.property(texts, (text) => {
      const leaves = treeOf(text, "reply")?.leaves ?? [{ text, at: 0 }];
      const lettersIn = (each, at) =>
        Array.from(each.matchAll(/\p{L}/gu), ({ 0: letter, index }) => [letter, at + index]);
      expect(leaves.flatMap((leaf) => lettersIn(leaf.text, leaf.at))).toEqual(lettersIn(text, 0));
    }),
    { numRuns: 2000, seed: 1 },
  );
});
