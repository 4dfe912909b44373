import { test } from "vitest";
import { mapValues } from "../src/base/collections.js";
import { KEY_COLUMN, TABLES } from "../src/writers/parquet/tables.js";
import { expectGenerated, table } from "./generated-docs.js";

test("formats/parquet.md", () =>
  expectGenerated(
    "formats/parquet.md",
    mapValues(TABLES, (columns) =>
      table(
        ["Column", "Type", "Meaning"],
        Object.entries({ ...KEY_COLUMN, ...columns }).map(([name, { type, about }]) => [`\`${name}\``, type, about]),
      ),
    ),
  ));
