// The detector on the labelled set. test/interop/secretlint.test.ts writes the figures into the docs.
import { expect, test } from "vitest";
import { maskSecrets } from "../src/privacy/masking.js";
import { secretsOf } from "../src/privacy/run-secrets.js";
import { findSecrets } from "../src/privacy/secrets/find.js";
import { formsOf } from "./secrets/forms.js";
import { lookAlikesOf } from "./secrets/look-alikes.js";
import { DRAWS, isCovered } from "./secrets/score.js";
import { folderWith, modelsOf, parseLines, readFiles, trajkit } from "./support.js";

const chat = (content) => ({
  messages: [
    { role: "user", content: "Show it." },
    { role: "assistant", content },
  ],
});

/** Its name comes after the value. */
const OUT_OF_REACH = ["Swift header value"];

test("at least 97% of the forms are found, and each form as a rule", () => {
  const forms = DRAWS.flatMap(formsOf);
  const missed = forms.filter((form) => !isCovered(form, findSecrets(form.text))).map(({ name }) => name);
  expect(missed.length / forms.length).toBeLessThan(0.03);
  const often = missed.filter((name) => missed.filter((other) => other === name).length > DRAWS.length / 3);
  expect([...new Set(often)]).toEqual(OUT_OF_REACH);
});

test("a report masks each secret that its run has shown, also where it stands alone", async () => {
  const forms = formsOf(0).filter((form) => isCovered(form, findSecrets(form.text)));
  const models = modelsOf(await readFiles({ "rows.jsonl": forms.map(({ text }) => chat(text)) }));
  const shown = models.flatMap((model) =>
    secretsOf(model).leaks.filter(({ value }) => maskSecrets(`'x' had ${value}`, model).includes(value)),
  );
  expect([models.length, shown]).toEqual([forms.length, []]);
});

test("no look-alike is flagged", () => {
  expect(DRAWS.flatMap(lookAlikesOf).filter(({ text }) => findSecrets(text).length > 0)).toEqual([]);
});

test("training rows hold none of the secrets that are found, keep their length, and pass the gate's search", async () => {
  const forms = formsOf(0).filter((form) => isCovered(form, findSecrets(form.text)));
  const cwd = folderWith({ "rows.jsonl": forms.map(({ text }) => chat(text)) });
  const rows = parseLines(trajkit(["convert", "rows.jsonl", "--to", "openai"], { cwd }).stdout);
  const replies = rows.map(({ messages }) => messages[1].content);
  expect(replies.map(({ length }) => length)).toEqual(forms.map(({ text }) => text.length));
  expect(forms.filter(({ secret }, index) => replies[index].includes(secret))).toEqual([]);
  const again = modelsOf(await readFiles({ "rows.jsonl": rows }));
  expect(again.flatMap((model, index) => (secretsOf(model).leaks.length > 0 ? forms[index].name : []))).toEqual([]);
}, 60_000);
