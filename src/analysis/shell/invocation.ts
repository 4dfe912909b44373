// The program that a command really runs, behind `sudo`, `env`, `xargs` and their like.
import { lookUp } from "../../base/json.js";

export interface Invocation {
  /** In lower case, without its folder or `.exe`. */
  readonly name: string;
  readonly args: readonly string[];
  /** It takes further arguments from its input. */
  readonly viaXargs: boolean;
}

export const commandLineOf = ({ name, args }: Invocation): string => [name, ...args].join(" ");

/** Each with its options that take a value. */
const WRAPPERS: Readonly<Record<string, RegExp>> = {
  sudo: /^(-[ugpCDRT]|--user|--group)$/,
  doas: /^-u$/,
  env: /^-[uC]$/,
  xargs: /^-[InPLdsEa]$/,
  timeout: /^-[sk]$/,
  nice: /^-n$/,
  wsl: /^-[du]$/,
  watch: /^-n$/,
  flock: /^-[wE]$/,
};
const BARE_WRAPPER = /^(if|then|elif|else|do|while|until|!|time|nohup|exec|command|builtin|busybox|setsid|call)$/;
const CONTAINER_OPTION = /^(-[uewnc]|--(user|env|workdir|namespace|container))$/;

/** The position of the first word from `start` that is no option, nor an option's value. */
export function afterOptions(words: readonly string[], start: number, takesValue?: RegExp): number {
  let at = start;
  while (words[at]?.startsWith("-")) at += takesValue?.test(words[at] ?? "") ? 2 : 1;
  return at;
}

/** Where the wrapped command starts, if the program before `at` is a wrapper. */
function wrappedAt(name: string, words: readonly string[], at: number): number | undefined {
  // As in `docker compose exec`, and cmd's `if not exist FILE`.
  const verb = words[at] === "compose" || words[at] === "not" ? at + 1 : at;
  if (words[verb] === "exec" && /^(docker(-compose)?|podman|kubectl)$/.test(name))
    return afterOptions(words, afterOptions(words, verb + 1, CONTAINER_OPTION) + 1, CONTAINER_OPTION);
  if (words[verb] === "exist" && name === "if") return verb + 2;
  const takesValue = lookUp(WRAPPERS, name);
  if (!takesValue && (!BARE_WRAPPER.test(name) || /^-v$/i.test(words[at] ?? ""))) return undefined;
  return afterOptions(words, at, takesValue) + (name === "timeout" || name === "flock" ? 1 : 0);
}

export function invocationOf(words: readonly string[]): Invocation {
  let viaXargs = false;
  for (let at = 0; at < words.length; ) {
    const word = words[at++] ?? "";
    if (/^\w+=/.test(word)) continue;
    const file = word.slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1);
    const name = file.toLowerCase().replace(/\.(exe|com)$/, "");
    const start = wrappedAt(name, words, at);
    if (start === undefined) return { name, args: words.slice(at), viaXargs };
    at = start;
    viaXargs ||= name === "xargs";
  }
  return { name: "", args: [], viaXargs };
}
