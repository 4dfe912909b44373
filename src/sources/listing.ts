// The source table as plain data, for `trajkit sources`, the library and the docs.
import { worded } from "../base/languages.js";
import type { Capabilities, Grades } from "../model/document.js";
import { type Face, isReadable, type ReferenceFace, type Source, USUAL_GRADES } from "./contract.js";
import { sourcesWith } from "./with-plugins.js";

export interface FaceInfo {
  readonly id: string;
  readonly title: string;
  readonly titleZh: string;
  readonly signals: readonly { readonly id: string; readonly weight: number; readonly origin: string }[];
  readonly vetoes: readonly { readonly id: string; readonly origin: string }[];
  readonly refines: readonly string[];
  /** Absent, like `grades`, on a face that is recognised and has no reader. */
  readonly capabilities?: Omit<Capabilities, "tools">;
  readonly grades?: Grades;
}

export interface SourceInfo {
  readonly id: string;
  readonly name: string;
  readonly faces: readonly FaceInfo[];
}

function describeFace(face: Face | ReferenceFace): FaceInfo {
  return {
    id: face.id,
    ...worded("title", face.title),
    signals: face.signals.map(({ id, weight, origin }) => ({ id, weight, origin })),
    vetoes: (face.vetoes ?? []).map(({ id, origin }) => ({ id, origin })),
    refines: face.refines ?? [],
    ...(isReadable(face) && { capabilities: face.capabilities, grades: { ...USUAL_GRADES, ...face.grades } }),
  };
}

/** The agents and formats that trajkit reads, with the signals by which it knows them. */
export function listSources(added: readonly Source[] = []): SourceInfo[] {
  return sourcesWith(added).map(({ id, name, faces }) => ({ id, name, faces: faces.map(describeFace) }));
}
