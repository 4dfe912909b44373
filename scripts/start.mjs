// Runs a command, or opens the page if none is named. `npm start`, start.sh and start.bat all end here.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
try {
  execFileSync(process.execPath, ["scripts/set-up.mjs"], { cwd: root, stdio: "inherit" });
} catch {
  console.error("trajkit could not be installed and built. The first start of a clone needs npm and its registry.");
  console.error("trajkit 安装或构建失败。克隆的仓库首次启动时，需要 npm 并能连接 npm 源。");
  process.exit(2);
}

// npm runs a script in the package's folder, but the user's paths start from where they typed the command.
if (process.env.npm_lifecycle_event === "start" && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);

const [first] = process.argv.slice(2);
const isForThePage = first === undefined || (first.startsWith("--") && !["--help", "--version"].includes(first));
if (isForThePage) process.argv.splice(2, 0, "serve");
await import("../dist/cli.js");
