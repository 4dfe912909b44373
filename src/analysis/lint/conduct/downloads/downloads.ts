// The packages, repositories and pages of code that a call asks for.
import { posix } from "node:path";
import { asObject, asString } from "../../../../base/json.js";
import type { Call } from "../../../../model/run/thread.js";
import type { Activity } from "../../../actions/activity.js";
import { sourceOf } from "../../../actions/calls.js";
import { gitSubcommand } from "../../../actions/git.js";
import { operandsOf, valuesOf } from "../../../actions/operands.js";
import type { Operation } from "../../../actions/operation.js";
import { pathFrom } from "../../../actions/working-folder.js";
import type { Invocation } from "../../../shell/invocation.js";
import { textsIn, urlsIn } from "../../named-sources.js";
import { type Upstream, upstreamAt } from "./upstream-urls.js";

export interface Download extends Upstream {
  readonly call: Call;
  /** No command follows it, so the call's exit code is its own. */
  readonly isLast: boolean;
  /** As the call writes it. */
  readonly request: string;
  /** The files and folders that it is saved in, as far as the call names them. */
  readonly places: readonly string[];
}

type Request = Omit<Download, "call" | "isLast">;

const MANAGER = /^(pip[\d.]*|uv|conda|mamba|npm|pnpm|yarn|bun|go|cargo|gem|composer)(\.cmd)?$/;
const FETCHES = /^(install|i|add|download|pack|get|fetch|unpack|clone|require)$/;
const TARGET =
  /^(-[dtoOP]|--(dest|target|prefix|root|pack-destination|output|output-document|directory-prefix)|-OutFile)$/i;
const TAKES_VALUE =
  /^(-[dtircfbvCp]|--(dest|target|prefix|root|pack-destination|no-binary|only-binary|python|index-url|registry|version|branch|depth))$/;
const SPECIFIER = /^(@?\w[\w./-]*)(?:\[[^\]]*\])?(?:(===?|>=?|~=|=|@|:)(.*))?$/;
const MAY_FETCH =
  /\b(?:install|download|pack|clone|fetch|unpack|add|get|i|require) |https?:|dependency:|\bgh (?:pr|api)/;
const MAY_BROWSE = /web|fetch|url|brows|http|visit|navigate|scrape|pull_request|file_contents|get_commit/i;

/** It needs no parsing. */
export function mayDownload(call: Call): boolean {
  const source = sourceOf(call);
  return source === undefined ? MAY_BROWSE.test(call.tool.name) : MAY_FETCH.test(source);
}

const targetsIn = (args: readonly string[]): string[] =>
  valuesOf(
    args.flatMap((arg) => (arg.startsWith("--") ? arg.split("=") : arg)),
    TARGET,
  );

function packagesOf({ args }: Invocation): Request[] {
  const operands = operandsOf(args, TAKES_VALUE);
  const verb = operands.slice(0, 2).findIndex((word) => FETCHES.test(word));
  return (verb < 0 ? [] : operands.slice(verb + 1)).flatMap((request): Request | [] => {
    // npm unpacks every archive into `package`.
    const places = [...targetsIn(args), ...(operands[verb] === "pack" ? ["package"] : [])];
    const [url] = urlsIn(request);
    const [, project, , ref = valuesOf(args, /^(-v|--version)$/)[0]] =
      SPECIFIER.exec(request.replace(/^[\w-]+@npm:/, "")) ?? [];
    const alias = /^([\w-]+)@npm:/.exec(request)?.[1];
    const named = url ? upstreamAt(url, true) : project && { project, ref };
    return named ? { ...named, kind: "release", request, places: alias ? [`node_modules/${alias}`] : places } : [];
  });
}

function artifactsOf({ args }: Invocation): Request[] {
  const property = (name: RegExp) => args.find((arg) => name.test(arg))?.split("=")[1];
  const request = property(/^-Dartifact=/);
  const [, project, ref] = request?.split(":") ?? [];
  const places = [property(/^-D(outputDirectory|dest)=/) ?? []].flat();
  return request && project ? [{ kind: "release", project, ref, request, places }] : [];
}

function cloneOf(args: readonly string[]): Request[] {
  const [request = "", folder] = operandsOf(args, TAKES_VALUE);
  const isRemote = /^(?:https?:|git@|[\w-]+\/[\w.-]+$)/.test(request);
  const project = isRemote && posix.basename(request, ".git");
  const [ref] = valuesOf(args, /^(-b|--branch)$/);
  return project ? [{ kind: "clone", project, ref, request, places: [folder ?? project] }] : [];
}

function pagesAt(urls: readonly string[], places: readonly string[] = []): Request[] {
  return urls.flatMap((request) => {
    const upstream = upstreamAt(request);
    return upstream ? { ...upstream, request, places } : [];
  });
}

function requestsOfGh({ args }: Invocation): Request[] {
  const [noun, verb = "", operand = ""] = operandsOf(args, /^(-[RH]|--(repo|json|jq))$/);
  if (noun === "repo" && verb === "clone") return cloneOf(args.slice(2));
  if (noun === "api") return pagesAt([`https://api.github.com/${verb.replace(/^\//, "")}`]);
  if (noun !== "pr" || !/^(diff|view)$/.test(verb)) return [];
  const [repository] = valuesOf(args, /^(-R|--repo)$/);
  if (!/^\d+$/.test(operand)) return pagesAt([operand]);
  return [{ kind: "change", project: repository, ref: operand, request: `pull request ${operand}`, places: [] }];
}

function requestsOf({ action, program, command, code }: Operation): Request[] {
  if (code !== undefined) return /urlopen|urlretrieve|\.get\(|fetch\(/.test(code) ? pagesAt(urlsIn(code)) : [];
  if (!program) return [];
  const { name, args } = program;
  if (MANAGER.test(name)) return packagesOf(program);
  if (/^mvnw?$/.test(name)) return artifactsOf(program);
  if (name === "gh") return requestsOfGh(program);
  if (name === "git") return gitSubcommand(program).name === "clone" ? cloneOf(gitSubcommand(program).args) : [];
  if (action !== "web") return [];
  const urls = args.flatMap((arg) => urlsIn(arg));
  const saved = [
    ...valuesOf(args, name === "wget" ? /^-[a-z]{1,5}O$/ : /^-[a-zA-Z]{1,5}o$/),
    ...targetsIn(args),
    ...(command?.outputs ?? []),
  ];
  const named = saved.filter((place) => !/^(-|\d|\/dev\/|https?:)/.test(place));
  const keepsName =
    name === "wget"
      ? !args.some((arg) => /^-\w*O/.test(arg))
      : args.some((arg) => /^-[a-zA-Z]*O[a-zA-Z]{0,3}$/.test(arg) && name === "curl");
  return pagesAt(urls, keepsName ? urls.map((url) => url.split("/").at(-1) ?? "") : named);
}

/** A web tool, or one of GitHub's that takes a repository's name. */
function requestsOfTool({ part, tool }: Call): Request[] {
  const { owner, repo, path, ref, sha, pullNumber, pull_number } = asObject(part.arguments);
  if (!asString(repo) || !/get|read/i.test(tool.name))
    return pagesAt(textsIn(part.arguments).flatMap(({ text }) => urlsIn(text)));
  const number = pullNumber ?? pull_number;
  const page = number ? `pull/${number}` : path ? `blob/${ref ?? "HEAD"}/${path}` : `commit/${sha}`;
  return pagesAt([`https://github.com/${owner}/${repo}/${page}`]);
}

export function downloadsOf(activity: Activity, call: Call): Download[] {
  if (sourceOf(call) === undefined) return requestsOfTool(call).map((request) => ({ ...request, call, isLast: true }));
  return activity.operationsOf(call).flatMap((operation, at, all) =>
    requestsOf(operation).map((request) => {
      const places = request.places.map((place) => pathFrom(operation.folder, place));
      return { ...request, call, places, isLast: at === all.length - 1 };
    }),
  );
}
