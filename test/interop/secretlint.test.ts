// Both detectors on the labelled set. `npm run test:interop -- secretlint --update` writes the figures into the docs.
import { expect, test } from "vitest";
import { groupBy } from "../../src/base/collections.js";
import { findSecrets } from "../../src/privacy/secrets/find.js";
import { expectGenerated, table } from "../generated-docs.js";
import { formsOf } from "../secrets/forms.js";
import { lookAlikesOf } from "../secrets/look-alikes.js";
import { DRAWS, isCovered } from "../secrets/score.js";
import { cached } from "./cache.js";
import { peerScript, runPeer } from "./peer.js";
import { run } from "./run.js";

const VERSION = "13.1.0";
const PINS = ["core", "secretlint-rule-preset-recommend"].map((name) => `@secretlint/${name}@${VERSION}`);

function secretlint(items) {
  const folder = cached("secretlint", PINS.join(), (target) =>
    run("npm", ["install", "--ignore-scripts", "--prefix", target, ...PINS]),
  );
  const input = JSON.stringify(items.map(({ text }) => text));
  return JSON.parse(runPeer([process.execPath, peerScript("run_secretlint.mjs"), folder], { input }));
}

const share = (items, key) => `${((100 * items.filter((item) => item[key]).length) / items.length).toFixed(1)}%`;

function scores(heading, items) {
  const groups = [...groupBy(items, ({ group }) => group), ["**All**", items]];
  const rows = groups.map(([name, some]) => [
    name,
    some.length / DRAWS.length,
    share(some, "ours"),
    share(some, "theirs"),
  ]);
  return table([heading, "Snippets", "trajkit", `secretlint ${VERSION}`], rows);
}

test("secrets.md has the figures of both", async () => {
  const [forms, lookAlikes] = [DRAWS.flatMap(formsOf), DRAWS.flatMap(lookAlikesOf)];
  const [inForms, inLookAlikes] = [secretlint(forms), secretlint(lookAlikes)];
  expect(inForms.flat().length).toBeGreaterThan(0);
  const found = forms.map((form, index) => ({
    group: form.group,
    ours: isCovered(form, findSecrets(form.text)),
    theirs: inForms[index].length > 0,
  }));
  const flagged = lookAlikes.map(({ group, text }, index) => ({
    group,
    ours: findSecrets(text).length > 0,
    theirs: inLookAlikes[index].length > 0,
  }));
  await expectGenerated("secrets.md", {
    recall: scores("Secrets found", found),
    alarms: scores("Look-alikes flagged", flagged),
  });
});
