/** On Windows these part a path, name a drive, a stream or a device, or are dropped from the end of a name. */
const UNSAFE_ON_WINDOWS = /[\0\\:*?"<>|]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/gi;

/** One step of a path, as this system can store it. */
export function safeFileName(name: string): string {
  return name.replace(process.platform === "win32" ? UNSAFE_ON_WINDOWS : /\0/g, "_");
}
