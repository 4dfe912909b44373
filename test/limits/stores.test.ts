import { existsSync, readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { MIB } from "../../src/base/limits.js";
import { findInputs } from "../../src/input/paths.js";
import { Scratch } from "../../src/input/scratch.js";
import { snapshot } from "../../src/input/snapshot.js";
import { folderWith, sample } from "../support.js";
import { trial } from "./trial.js";

trial("snapshotAttempts", "a database", async (copies) => {
  const path = join(folderWith({ "a.db": readFileSync(sample("kilo/recipes.db")) }), "a.db");
  const scratch = new Scratch();
  const [{ file }] = await findInputs([path], scratch);
  let made = 0;
  try {
    const copy = snapshot(file, scratch, () => ++made < copies && truncateSync(path, MIB + made));
    return { accepted: existsSync(copy), text: "" };
  } catch (error) {
    return { accepted: false, text: error.message };
  } finally {
    scratch.remove();
  }
});
