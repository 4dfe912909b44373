// Python environments for peers, made once from pinned requirements and kept in the system's temporary folder.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { run } from "./run.js";

const { uid } = userInfo();
const CACHE = join(tmpdir(), `trajkit-interop-${uid}`);

const requirementsFile = (name: string) => join(import.meta.dirname, "requirements", `${name}.txt`);

/** The folder that `fill` makes from these requirements. It appears whole or not at all, so a cut install is redone. */
function cached(name: string, interpreter: string, fill: (folder: string) => void) {
  mkdirSync(CACHE, { recursive: true, mode: 0o700 });
  if (lstatSync(CACHE).uid !== uid) throw new Error(`${CACHE} belongs to another user. Set TMPDIR to another folder.`);
  const hash = createHash("sha256").update(readFileSync(requirementsFile(name)));
  const folder = join(CACHE, `${name}-${hash.update(interpreter).digest("hex").slice(0, 16)}`);
  if (existsSync(folder)) return folder;
  const draft = mkdtempSync(`${folder}-draft-`);
  try {
    fill(draft);
    // Another run may have finished first.
    if (!existsSync(folder)) renameSync(draft, folder);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  return folder;
}

function uvProgram() {
  const folder = cached("uv", "python3", (target) =>
    run("python3", ["-m", "pip", "install", "--quiet", "--target", target, "-r", requirementsFile("uv")]),
  );
  return join(folder, "bin", "uv");
}

/** An installed interpreter of this version. None is ever downloaded. */
function findInterpreter(version: string) {
  const found = spawnSync(uvProgram(), ["python", "find", "--system", "--no-project", version], { encoding: "utf8" });
  if (found.status === 0) return found.stdout.trim();
  // uv sees only the versions that pyenv has made active.
  const prefix = spawnSync("pyenv", ["prefix", version], { encoding: "utf8" });
  if (prefix.status === 0) return join(prefix.stdout.trim(), "bin", "python");
  throw new Error(`Python ${version} was not found. Put it on PATH, or install it with pyenv or uv.`);
}

/** The `python` of an environment with `requirements/<name>.txt` installed. The packages' commands lie beside it. */
export function pythonWith(name: string, { version = "3.11" } = {}) {
  const interpreter = findInterpreter(version);
  const folder = cached(name, interpreter, (target) => {
    run(uvProgram(), ["venv", "--no-project", "--relocatable", "--python", interpreter, target]);
    // `sync` installs only what is listed, so nothing unpinned gets in. Peers then start without compiling.
    run(uvProgram(), ["pip", "sync", "--compile-bytecode", "--python", target, requirementsFile(name)]);
  });
  return join(folder, "bin", "python");
}
