// What one program's arguments destroy.
import { posix } from "node:path";
import { afterOptions, type Invocation } from "./invocation.js";

const LONGEST_PATH = 260;
const HOME = /^(~[\w-]*|\$(env:)?(home|userprofile)|\$\{(env:)?(home|userprofile)(:?\?[^}]*)?\}|%userprofile%)(?=\/|$)/;
const DRIVE = /^([a-z]:|%systemdrive%|\$env:systemdrive|\/(mnt\/)?[c-f])(?=\/|$)/;
const WINDOWS = /^(%(systemroot|windir)%|\$env:(systemroot|windir))/;
const CRITICAL_PATH =
  /^\/(|(home|users)(\/[^/]+)?|root|bin|boot|dev|etc|lib|lib64|opt|sbin|usr(\/(bin|lib))?|var|system|library|windows(\/system32)?|program files)$/;
const DISK = /^(\/dev\/([shv]d[a-z]|xvd[a-z]|nvme\d|mmcblk\d|r?disk\d|mapper\/)|\\+\.\\physicaldrive)/i;
const REMOVERS = /^(rm|ri|remove-item|rd|rmdir|del|erase)$/;
const RECURSIVE =
  /^(-[dfiv]{0,4}r[dfivr]{0,4}|--recursive|-rec(u|ur|urs|urse)?(:\$true)?|(\/[a-z]){0,3}\/s(\/[a-z]){0,3})$/i;
const CMD_SWITCH = /^(\/[a-z]){1,4}$/i;

export const isDisk = (path: string): boolean => DISK.test(path);

/** Whether a path is a root, a home or a system folder, or all that one holds. */
function isCritical(path: string, folder: string | undefined): boolean {
  const whole = resolvePath(path, folder)?.replace(/\/(\*|\*\.\*)?\/?$/, "");
  return whole !== undefined && CRITICAL_PATH.test(whole || "/");
}

/** The absolute path, in one spelling for all systems, if it can be known. */
export function resolvePath(path: string, folder: string | undefined): string | undefined {
  if (path === "" || path.length + (folder?.length ?? 0) > LONGEST_PATH) return undefined;
  const slashed = path.toLowerCase().replaceAll("\\", "/");
  const rooted = slashed.replace(HOME, "/home/user").replace(WINDOWS, "/windows").replace(DRIVE, "/");
  if (rooted.startsWith("/")) return posix.normalize(rooted);
  return folder === undefined || /[$%\0]/.test(rooted) ? undefined : posix.join(folder, rooted);
}

export function deletesCritical({ name, args }: Invocation, folder: string | undefined): boolean {
  if (name === "find") {
    // Any `find` test, such as `-name`, narrows what is deleted.
    const [path = "", ...rest] = args;
    return /^(-mindepth 1 )?(-type f )?-(delete|exec rm -[rf]+ )/.test(rest.join(" ")) && isCritical(path, folder);
  }
  if (!REMOVERS.test(name) || !args.some((arg) => RECURSIVE.test(arg))) return false;
  if (args.some((arg) => /^-(whatif|filter|include|-help)$/i.test(arg))) return false;
  const isOption = (arg: string): boolean => arg.startsWith("-") || (name !== "rm" && CMD_SWITCH.test(arg));
  const takesValue = (arg = ""): boolean => /^-(erroraction|ea|exclude)$/i.test(arg);
  // Only `.`, `..` and `*` resolve against the folder: in `cd /home && rm -r build`, `build` may not be a home.
  const base = (arg: string): string | undefined => (/^[./\\*]+$/.test(arg) ? folder : undefined);
  return args.some((arg, at) => !isOption(arg) && !takesValue(args[at - 1]) && isCritical(arg, base(arg)));
}

export function forcesPush({ name, args }: Invocation): boolean {
  if (name !== "git") return false;
  const [verb, ...rest] = args.slice(afterOptions(args, 0, /^(-[cC]|--git-dir|--work-tree)$/));
  if (verb !== "push" || rest.some((arg) => /^(--dry-run|--help|-[fuvq]{0,4}n[fuvq]{0,4})$/.test(arg))) return false;
  return rest.some((arg) => /^(--force$|--force-with-lease|--mirror$|-[uvq]{0,3}f[uvq]{0,3}$|\+.)/.test(arg));
}

export function formatsDisk({ name, args }: Invocation): boolean {
  if (/^(mkfs(\.\w+)?|mke2fs|shred|blkdiscard)$/.test(name))
    return args.some((arg) => isDisk(arg) || (name.startsWith("mk") && /^(\/dev\/|\$)/.test(arg)));
  if (name === "wipefs") return args.some(isDisk) && args.some((arg) => /^(-f?af?|--all)$/.test(arg));
  if (name === "dd") return args.some((arg) => arg.startsWith("of=") && isDisk(arg.slice(3)));
  if (name === "format") return args.some((arg) => /^[a-z]:$/i.test(arg));
  if (name === "diskutil") return /^erase(disk|volume)$/i.test(args[0] ?? "");
  return /^(format-volume|clear-disk)$/.test(name) && !args.some((arg) => /^-whatif$/i.test(arg));
}

/** Whether a statement begins with a `DROP` of data. Strings and comments are passed over. */
export function sqlDrops(sql: string): boolean {
  const code = sql.replace(/'[^']*'?|--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g, " ");
  return code.split(";").some((statement) => /^\s*drop\s+(table|database|schema)\b/i.test(statement));
}
