// Builds the package when npm installs or packs it. A global install comes without the packages that the build needs.
import { execSync } from "node:child_process";
import { basename } from "node:path";

const isGlobal = process.env.npm_config_global === "true";
// npm would link the command to its temporary clone, and then delete that.
if (isGlobal && basename(process.cwd()).startsWith("git-clone") && process.env.npm_config_install_links !== "true") {
  console.error("To install trajkit globally from git, add --install-links: npm install -g --install-links URL");
  process.exit(1);
}
execSync(isGlobal ? "node scripts/set-up.mjs" : "npm run build", {
  stdio: "inherit",
  env: { ...process.env, npm_config_global: "false" },
});
