import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sentence } from "../src/base/words.js";
import { loadPrices } from "../src/prices/load.js";
import { DISCREPANCY_CAUSES } from "../src/reports/discrepancy.js";
import { CAUSES, LACKS } from "../src/reports/stats-words.js";
import { expectGenerated, table } from "./generated-docs.js";
import { folderWith, ROOT } from "./support.js";

const causes = (words) =>
  table(
    ["Cause", "Meaning"],
    Object.entries(words).map(([cause, meaning]) => [`\`${cause}\``, sentence(meaning.en)]),
  );

test("cost.md", () => expectGenerated("cost.md", { causes: causes(CAUSES), lacks: causes(LACKS) }));
test("tokens.md", () => expectGenerated("tokens.md", { discrepancies: causes(DISCREPANCY_CAUSES) }));

test("the manual's list that extends the bundled one is valid", () => {
  const [, list] = /```yaml\n([^`]+)```/.exec(readFileSync(join(ROOT, "docs/cost.md"), "utf8"));
  expect(loadPrices(join(folderWith({ "p.yaml": list }), "p.yaml")).extends).toBe("bundled");
});
