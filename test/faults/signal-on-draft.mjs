// Preloaded into a command, which then gets a signal as soon as it has begun an output file.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";

const { openSync } = fs;
fs.openSync = (path, ...rest) => {
  const descriptor = openSync(path, ...rest);
  if (/\.trajkit-\w+\.tmp$/.test(path)) process.kill(process.pid, process.env.SIGNAL);
  return descriptor;
};
syncBuiltinESMExports();
