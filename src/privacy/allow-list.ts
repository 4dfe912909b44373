// The texts that `anchor` keeps. The value is tested, not only its field, since a stored model may hold anything.
import { type Wording, wordingOf } from "../base/languages.js";
import type { Model } from "../model/document.js";
import { CLASS_NAMES } from "../model/metamodel.js";
import { isReadable } from "../sources/contract.js";
import { SOURCES } from "../sources/table.js";
import { isFormatWord } from "./format-words.js";
import { isPublicModel } from "./public-models.js";

type Test = (text: string) => boolean;
export type AllowList = ReadonlyMap<string, Test>;

function matching(pattern: RegExp): Test {
  return (text) => pattern.test(text);
}

function oneOf(texts: readonly string[]): Test {
  const known = new Set(texts);
  return (text) => known.has(text);
}

const isOwnId = matching(
  /^(?:main|sub\d{1,7}|lint|quality|evaluation)(?:\.(?:agent|(?:m|p|turn|step|compaction|epoch|link)\d{1,7})){0,2}$/,
);
const isTime = matching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d{1,9})?Z?$/);
const isVersion = matching(/^v?\d{1,4}(?:\.\d{1,4}){0,2}(?:-(?:alpha|beta|rc|preview|nightly)(?:\.?\d{1,4})?)?$/);
const isEffort = oneOf(["none", "off", "minimal", "low", "medium", "high", "xhigh", "max"]);
const isMediaType = matching(
  /^(?:image\/(?:png|jpeg|gif|webp|svg\+xml)|text\/(?:plain|markdown|html|csv)|application\/(?:pdf|json))$/,
);
/** Our messages hold none of the input's text. One that quotes a system error may name a path, and fails this. */
const isOwnMessage = matching(/^[\w ,.;:'`<>()-]{1,300}$/);

const isOwnChinese = matching(/^[\w ,.;:'`<>()\p{Script=Han}，。；：、（）-]{1,300}$/u);

/** Any name in Chinese would pass `isOwnChinese`, so a translation is kept only where its English is. */
function translationsAmong(wordings: readonly Wording[]): Test {
  return oneOf(wordings.filter(({ en, zh }) => isOwnMessage(en) && isOwnChinese(zh)).map(({ zh }) => zh));
}

const COMMON_TESTS: readonly [string, Test][] = [
  ...CLASS_NAMES.filter((name) => name !== "Session").map((name): [string, Test] => [`${name}.id`, isOwnId]),
  ["Part.callId", isOwnId],
  ["Part.mediaType", isMediaType],
  ["Message.timestamp", isTime],
  ["Session.startedAt", isTime],
  ["Message.effort", isEffort],
  ["Message.model", isPublicModel],
  ["Agent.model", isPublicModel],
  ["SideCall.model", isPublicModel],
  ["SideCall.timestamp", isTime],
  ["StatedCost.model", isPublicModel],
  ["StatedCost.currency", matching(/^(?:USD|CNY|EUR)$/)],
  ["Discrepancy.model", isPublicModel],
  ["Loc.table", isFormatWord],
  ["Provenance.fingerprint", matching(/^sha256:[\da-f]{64}$/)],
  ["Provenance.ruleVersion", isVersion],
  ["Provenance.producerVersion", isVersion],
  ["Provenance.caveat", isOwnMessage],
  ["Loss.message", isOwnMessage],
  ["Violation.invariant", matching(/^I\d\d?$/)],
  ["AnalysisRecord.kind", matching(/^R\d{1,3}[ab]?$/)],
];

const TOOL_PLACES = [
  "Part.toolName",
  "Tool.name",
  "OfferedTool.name",
  ...["reads", "writes", "shell.key", "finishes", "freeText"].map((field) => `ToolCatalogue.${field}`),
];

export function allowListFor({ provenance, losses }: Model): AllowList {
  const isTranslation = translationsAmong(
    [wordingOf(provenance, "caveat") ?? [], ...losses.map((loss) => wordingOf(loss, "message"))].flat(),
  );
  const common: [string, Test][] = [
    ...COMMON_TESTS,
    ["Provenance.caveatZh", isTranslation],
    ["Loss.messageZh", isTranslation],
  ];
  const source = SOURCES.find(({ id }) => id === provenance.source);
  if (!source) return new Map(common);
  const faces = source.faces.filter(isReadable);
  const { shell = {}, othersAreCustom: _, ...lists } = source.tools ?? {};
  const isBuiltIn = oneOf([...Object.keys(shell), ...Object.values(lists).flat()]);
  return new Map([
    ...common,
    ...TOOL_PLACES.map((place): [string, Test] => [place, isBuiltIn]),
    ["Provenance.source", oneOf([source.id])],
    ["Provenance.face", oneOf(faces.map(({ id }) => id))],
    ["Provenance.signals", oneOf(faces.flatMap(({ signals }) => signals.map(({ id }) => id)))],
    ["Trajectory.format", oneOf(faces.map(({ id }) => `${source.id}/${id}`))],
  ]);
}
