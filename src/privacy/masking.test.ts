import { expect, test } from "vitest";
import { readOne } from "../../test/support.js";
import { maskData, maskSecrets } from "./masking.js";

const PASSWORD = ["Maple", 4071, "quay"].join("!");

async function modelWith(content) {
  const messages = [
    { role: "user", content },
    { role: "assistant", content: "Noted." },
  ];
  return (await readOne({ "a.json": { messages } })).model;
}

test("a quotation that was cut inside a secret shows none of it, and a word that starts alike stays", async () => {
  const model = await modelWith(`DB_PASSWORD=${PASSWORD}`);
  const texts = ["refused with Maple!4…", "refused with Maple!4071", "refused with Maple", "refused by Maplewood…"];
  expect(texts.map((text) => maskSecrets(text, model))).toEqual([
    "refused with …[7]…",
    "refused with …[10]",
    ...texts.slice(2),
  ]);
});

test("keys and numbers in a report's data are masked, and other numbers stay numbers", async () => {
  const model = await modelWith(`DB_PASSWORD=${PASSWORD}\nSAFE_PASSCODE=904817`);
  expect(maskData({ [PASSWORD]: [904817, 904818] }, model)).toEqual({ "…[15]": ["…[6]", 904818] });
});
