// Runs a face's reader over one file, and turns what it yields into readings.

import { extended } from "../base/collections.js";
import { errorCode, InputError, UnreadableFileError, UsageError, wordedCause } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { RULE_VERSION } from "../base/version.js";
import type { History } from "../builder/history.js";
import { type FaceTraits, SessionBuilder } from "../builder/session.js";
import { fingerprintOf, verifyChecksums } from "../input/bytes.js";
import type { InputFile } from "../input/file.js";
import { firstLineOf } from "../input/records.js";
import { type Model, type Provenance, SCHEMA_VERSION } from "../model/document.js";
import { type ReadContext, USUAL_GRADES } from "../sources/contract.js";
import type { Detector } from "./detector.js";
import { filesOf, type Member, withDescendants } from "./members.js";
import { assess, type Reading, refusedReading } from "./reading.js";
import { unreadable } from "./refusal.js";

export interface ReadSettings {
  readonly detector: Detector;
  /** Hashing costs as much as a good part of reading, so only outputs that carry provenance ask for it. */
  readonly fingerprint: boolean;
  readonly onlyInspected: boolean;
  /** Whether the batch holds nothing else. */
  readonly alone: boolean;
}

export interface FileReading extends Reading {
  /** Its session has no id but the name of its file. */
  readonly namedAfterFile?: boolean;
  /** Among the sessions of its file, from 1. */
  readonly place?: number;
}

/** A live database's journals come and go, and Windows locks parts of them. */
function sideFingerprintOf(file: InputFile): string | undefined {
  try {
    return fingerprintOf(file);
  } catch (error) {
    if (errorCode(error) === undefined) throw error;
    return undefined;
  }
}

function provenanceOf(root: Member, hash: boolean): Pick<Provenance, "input" | "fingerprint" | "sideFiles"> {
  const sideFiles = filesOf(root)
    .slice(1)
    .map((file) => ({ file: file.label, fingerprint: hash ? sideFingerprintOf(file) : undefined }));
  return {
    input: root.file.display,
    fingerprint: hash ? fingerprintOf(root.file) : undefined,
    sideFiles: sideFiles.length > 0 ? sideFiles : undefined,
  };
}

/** The version is shown in reports that hold no text of the input, so it must look like one. */
function versionOnly(version: string | undefined): string | undefined {
  return version !== undefined && /^[\w-]{0,8}\d[\w.+-]{0,40}$/.test(version) ? version : undefined;
}

function describeFailure(error: unknown): Wording {
  const { en, zh } = wordedCause(error);
  const expected = error instanceof InputError || error instanceof UsageError || errorCode(error) !== undefined;
  return expected
    ? { en: `reading stopped: ${en}`, zh: `读取中止：${zh}` }
    : { en: `the reader failed, which is a fault in trajkit: ${en}`, zh: `读取器出错，这是 trajkit 的故障：${zh}` };
}

export function* readFile(
  root: Member,
  history: History | undefined,
  settings: ReadSettings,
): Generator<FileReading, void> {
  const { file, chosen } = root;
  const face = settings.detector.face(chosen);
  const forced = settings.detector.isForced(file.display);
  const traits: FaceTraits = {
    format: `${chosen.source}/${chosen.face}`,
    capabilities: extended(face.capabilities, { tools: settings.detector.source(chosen.source).tools }),
    grades: { ...USUAL_GRADES, ...face.grades },
    isAskedFor: settings.alone && root.reached === "named",
  };
  const members = new Map(withDescendants(root).map((member) => [member.file.key, member]));
  const misfit = chosen.refinedBy
    ? {
        en: `it is from ${chosen.refinedBy}, whose own fields ${chosen.source} ignores`,
        zh: `它出自 ${chosen.refinedBy}，而 ${chosen.source} 会忽略其特有的字段`,
      }
    : settings.detector.misfitOf(chosen);
  const unfinished = new Set<SessionBuilder>();
  const context: ReadContext = {
    session(loc) {
      const session = new SessionBuilder(traits, loc);
      unfinished.add(session);
      if (misfit) session.lose(undefined, loc, misfit);
      return session;
    },
    kinship: root.kinship,
    sideFiles: root.sideFiles,
    children: (parent) => members.get(parent.key)?.children ?? [],
    origin: root.origin,
    history,
    onlyInspected: settings.onlyInspected,
  };
  let files = provenanceOf(root, false);
  const toModel = (session: SessionBuilder): Model => {
    unfinished.delete(session);
    const { losses, ledger, ...elements } = session.finish();
    return {
      schemaVersion: SCHEMA_VERSION,
      provenance: extended(files, {
        session: session.id,
        source: chosen.source,
        face: chosen.face,
        score: chosen.score,
        signals: chosen.signals.slice(),
        forced,
        ruleVersion: RULE_VERSION,
        producerVersion: versionOnly(session.producerVersion),
        caveat: root.caveat?.en,
        caveatZh: root.caveat?.zh,
        verdict: "rejected",
      }),
      capabilities: session.capabilities,
      grades: traits.grades,
      losses,
      ledger,
      conformance: { errors: 0, warnings: 0, violations: [] },
      ...elements,
    };
  };
  let place = 0;
  const toReading = (read: SessionBuilder | Model): FileReading => {
    const isBuilt = read instanceof SessionBuilder;
    const reading = assess(isBuilt ? toModel(read) : read, file.display, forced);
    return extended(reading, { namedAfterFile: isBuilt && read.isNamedAfterFile, place: ++place });
  };
  const start = firstLineOf(file);
  try {
    if (settings.fingerprint) files = provenanceOf(root, true);
    for (const read of face.read(file, context)) {
      verifyChecksums(file);
      yield toReading(read);
    }
    if (place === 0 && unfinished.size === 0) context.session(start);
  } catch (error) {
    if (error instanceof UnreadableFileError) {
      yield refusedReading({ input: file.display, candidates: [chosen], refusal: unreadable(error.wording) }, forced);
      return;
    }
    if (unfinished.size === 0) context.session(start);
    for (const session of unfinished) session.lose(undefined, session.loc, describeFailure(error));
  }
  for (const session of unfinished) yield toReading(session);
}
