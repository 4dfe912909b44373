// The texts that `anchor` keeps. Each is kept for its value, not for its place alone: a stored model may hold anything.
import type { Model } from "../model/document.js";
import { CLASS_NAMES } from "../model/metamodel.js";
import { isReadable } from "../sources/contract.js";
import { SOURCES } from "../sources/table.js";
import { isFormatWord } from "./format-words.js";
import { isPublicModel } from "./public-models.js";

type Test = (text: string) => boolean;
export type AllowList = ReadonlyMap<string, Test>;

function shaped(pattern: RegExp): Test {
  return (text) => pattern.test(text);
}

function among(texts: readonly string[]): Test {
  const known = new Set(texts);
  return (text) => known.has(text);
}

const isOwnId = shaped(
  /^(?:main|sub\d{1,7}|lint|quality|evaluation)(?:\.(?:agent|(?:m|p|turn|step|compaction|epoch|link)\d{1,7})){0,2}$/,
);
const isTime = shaped(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z?$/);
const isVersion = shaped(/^v?\d{1,4}(?:\.\d{1,4}){0,2}(?:-(?:alpha|beta|rc|preview|nightly)(?:\.?\d{1,4})?)?$/);
const isEffort = among(["none", "off", "minimal", "low", "medium", "high", "xhigh", "max"]);
const isMediaType = shaped(
  /^(?:image\/(?:png|jpeg|gif|webp|svg\+xml)|text\/(?:plain|markdown|html|csv)|application\/(?:pdf|json))$/,
);
/** Our messages hold none of the input's text. One that quotes a system error may name a path, and fails this. */
const isOwnMessage = shaped(/^[\w ,.;:'`<>()-]{1,300}$/);

const FOR_ALL: readonly [string, Test][] = [
  ...CLASS_NAMES.filter((name) => name !== "Session").map((name): [string, Test] => [`${name}.id`, isOwnId]),
  ["Part.callId", isOwnId],
  ["Part.mediaType", isMediaType],
  ["Message.timestamp", isTime],
  ["Session.startedAt", isTime],
  ["Message.effort", isEffort],
  ["Message.model", isPublicModel],
  ["Agent.model", isPublicModel],
  ["SideCall.model", isPublicModel],
  ["Loc.table", isFormatWord],
  ["Provenance.fingerprint", shaped(/^sha256:[\da-f]{64}$/)],
  ["Provenance.ruleVersion", isVersion],
  ["Provenance.producerVersion", isVersion],
  ["Provenance.caveat", isOwnMessage],
  ["Loss.message", isOwnMessage],
  ["Violation.invariant", shaped(/^I\d\d?$/)],
  ["AnalysisRecord.kind", shaped(/^R\d\d?[ab]?$/)],
];

const TOOL_PLACES = [
  "Part.toolName",
  "Tool.name",
  ...["reads", "writes", "shell.key", "finishes", "freeText"].map((field) => `ToolCatalogue.${field}`),
];

export function allowListFor({ provenance }: Model): AllowList {
  const source = SOURCES.find(({ id }) => id === provenance.source);
  if (!source) return new Map(FOR_ALL);
  const faces = source.faces.filter(isReadable);
  const { shell = {}, ...lists } = source.tools ?? {};
  const isBuiltIn = among([...Object.keys(shell), ...Object.values(lists).flat()]);
  return new Map([
    ...FOR_ALL,
    ...TOOL_PLACES.map((place): [string, Test] => [place, isBuiltIn]),
    ["Provenance.source", among([source.id])],
    ["Provenance.face", among(faces.map(({ id }) => id))],
    ["Provenance.signals", among(faces.flatMap(({ signals }) => signals.map(({ id }) => id)))],
    ["Trajectory.format", among(faces.map(({ id }) => `${source.id}/${id}`))],
  ]);
}
