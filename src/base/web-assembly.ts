import { readFileSync } from "node:fs";
import { packageFile } from "./package-file.js";

// Node's type declarations lack it.
declare const WebAssembly: {
  Module: new (bytes: Buffer) => object;
  Instance: new (module: object) => { readonly exports: unknown };
};

export type Global = { readonly value: number };

/** What a module of wasm/ exports. It is null under a tight `ulimit -v` or `--jitless`, where WebAssembly cannot start. */
export function instantiate<Exports>(name: string): Exports | null {
  const code = readFileSync(packageFile("dist", `${name}.wasm`));
  try {
    return new WebAssembly.Instance(new WebAssembly.Module(code)).exports as Exports;
  } catch {
    return null;
  }
}
