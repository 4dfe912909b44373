// The addresses at which a project's code is published.
import { posix } from "node:path";
import { kindOfFile } from "../../../actions/files.js";

export interface Upstream {
  /** A `change` is a pull request or a commit. */
  readonly kind: "release" | "clone" | "file" | "change";
  /** Absent where it is that of the checkout. */
  readonly project?: string;
  /** A version, branch, commit or the number of a pull request. */
  readonly ref?: string;
}

const HOST = String.raw`(?:github|gitlab|gitee)\.com/(?:repos/)?[^/]+/(?<project>[^/]+)(?:/-)?`;

// biome-ignore format: one form a line
const FORMS: readonly (readonly [Upstream["kind"], RegExp])[] = ([
  ["change", String.raw`${HOST}/(?:pulls?|merge_requests|commits?|compare)/(?<ref>(?:\d+|[0-9a-f]{7,40})\b|[^/]+\.\.[^/]+)`],
  ["change", String.raw`patch-diff\.githubusercontent\.com/raw/[^/]+/(?<project>[^/]+)/pull/(?<ref>\d+)`],
  ["file", String.raw`${HOST}/(?:blob|raw)/(?:refs/\w+/)?(?<ref>[^/]+)/(?<path>[^?#]+)`],
  ["file", String.raw`${HOST}/contents/(?<path>[^?#]+)(?:\?ref=(?<ref>[^&]+))?`],
  ["file", String.raw`raw\.githubusercontent\.com/[^/]+/(?<project>[^/]+)/(?:refs/\w+/)?(?<ref>[^/]+)/(?<path>[^?#]+)`],
  ["file", String.raw`(?:unpkg\.com|jsdelivr\.net/(?:npm|gh/[^/]+))/(?:@[^/]+/)?(?<project>[^/@]+)(?:@(?<ref>[^/]+))?/(?<path>[^?#]+)`],
  ["file", String.raw`docs\.rs/(?:crate/)?(?<project>[^/]+)/(?<ref>[^/]+)/(?:source|src)/(?<path>[^?#]+\.rs)`],
  ["release", String.raw`${HOST}/(?:archive|tarball|zipball|tar\.gz|zip)/(?:refs/\w+/)?(?<ref>[^/]+)`],
  ["release", String.raw`crates\.io/api/v1/crates/(?<project>[^/]+)/(?<ref>[^/]+)/download`],
  ["release", String.raw`/(?<project>[\w.-]+?)-(?<ref>\d+\.[\d.]*\d)(?:\.(?:tar\.gz|tgz|crate|gem)|-[^/]*\.whl|-sources\.jar)$`],
] as const).map(([kind, source]) => [kind, new RegExp(source)]);
const REPOSITORY = /\.com\/[^/]+\/(?<project>[^/@#]+)(?:@(?<ref>[^#]+))?/;
const LONGEST_URL = 500;

/** Issues, manuals and a repository's front page hold no code. A package manager takes the front page for the code. */
export function upstreamAt(url: string, isPackage = false): Upstream | undefined {
  if (url.length > LONGEST_URL || /^\w+:\/\/(?:localhost|127\.)/.test(url)) return undefined;
  for (const [kind, form] of isPackage ? [...FORMS, ["release", REPOSITORY] as const] : FORMS) {
    const { project, ref, path } = form.exec(url)?.groups ?? {};
    if (project) return path === undefined || isCode(path) ? { kind, project, ref } : undefined;
  }
  return undefined;
}

/** By its name alone, since a download lies among scratch files. */
export const isCode = (path: string): boolean => ["source", "test"].includes(kindOfFile(posix.basename(path)));

/** It can be read as it is, with nothing to unpack or install. */
export const isPage = ({ kind }: Upstream): boolean => kind === "file" || kind === "change";
