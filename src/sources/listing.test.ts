import { expect, test } from "vitest";
import { listSources } from "./listing.js";

const facesOf = (id) => listSources().find((source) => source.id === id).faces;

test("the list is plain data", () => {
  expect(structuredClone(listSources())).toEqual(listSources());
});

test("a format without a reader has no grades or capabilities", () => {
  const [model, partial] = facesOf("trajkit");
  expect(model.grades).toMatchObject({ Message: "ok", SubagentLink: "ok" });
  expect(Object.keys(partial)).toEqual(["id", "title", "titleZh", "signals", "vetoes", "refines"]);
  expect(partial.signals.map(({ id, weight }) => [id, weight])).toEqual([
    ["partial-format", 3],
    ["shard-keys", 1],
  ]);
});

test("a plugin's source comes last", () => {
  const added = { id: "ours", name: "Ours", faces: [] };
  expect(listSources([added]).at(-1)).toEqual(added);
});
