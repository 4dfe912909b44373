// Runs in Windows' Node, and starts the command that request.json describes.
// Under Wine, Node cannot use a standard stream from Linux, so the command gets pipes from here, and they go to files.
const { spawn } = require("node:child_process");
const { appendFileSync, existsSync, readFileSync, writeFileSync } = require("node:fs");
const { dirname, join } = require("node:path");

const inFolder = (name) => join(process.argv[2], name);
const { command, cwd, env, input } = JSON.parse(readFileSync(inFolder("request.json"), "utf8"));

// A list is Node's arguments, and a text is a line for cmd.exe.
const [program, args] = Array.isArray(command) ? [process.execPath, command] : [command, []];
const child = spawn(program, args, {
  cwd,
  env: { ...process.env, PATH: `${dirname(process.execPath)};${process.env.PATH}`, ...env },
  shell: !Array.isArray(command),
});
child.stdin.on("error", () => undefined);
if (input !== null) child.stdin.end(input);
for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => appendFileSync(inFolder(name), chunk));
child.on("error", (error) => appendFileSync(inFolder("stderr"), error.message));
child.on("close", (code) => {
  writeFileSync(inFolder("code"), String(code));
  process.exit();
});
// Windows ends the children of a Node that exits.
setInterval(() => existsSync(inFolder("stop")) && process.exit(), 100);
