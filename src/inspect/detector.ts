// Detects a file's source, by scoring it against the faces in the source table.

import { UsageError } from "../base/errors.js";
import type { Wording } from "../base/languages.js";
import { withId } from "../base/one-of.js";
import { wordedSentence } from "../base/words.js";
import type { InputFile } from "../input/file.js";
import { HEAD_RECORDS, type Head, headOf, widen } from "../input/head.js";
import {
  type Candidate,
  clearWinner,
  type Decision,
  decide,
  MARGIN,
  type Profile,
  score,
  THRESHOLD,
} from "../match/engine.js";
import { type Face, hasReader, isReadable, type ReferenceFace, type Source } from "../sources/contract.js";
import { FaceIndex } from "./face-index.js";
import { UNFORCE } from "./next-steps.js";
import { type Refusal, refusalOf, unreadable } from "./refusal.js";
import { shapeOf } from "./shape.js";

export type Detection =
  | { readonly chosen: Candidate; readonly head: Head }
  | { readonly chosen?: undefined; readonly candidates: readonly Candidate[]; readonly refusal: Refusal };

const FORCE_SOURCE_HINT = {
  en: "If you know what wrote it, name that with --source ID; `trajkit sources` lists the ids.",
  zh: "如果知道它出自哪个智能体，请用 --source ID 指定；`trajkit sources` 可以列出所有 ID。",
};

type FaceProfile = Profile<Head> & Pick<Face, "indexKeys">;

function profileOf(source: Source, face: Face | ReferenceFace, generics: readonly string[]): FaceProfile {
  return {
    source: source.id,
    face: face.id,
    indexKeys: face.indexKeys,
    signals: face.signals,
    vetoes: face.vetoes ?? [],
    refines: [...(face.refines ?? []), ...(source.generic ? [] : generics)],
    reference: !isReadable(face),
  };
}

/** The refusal of a file that no source could read, even a forced one. */
function refuseContainer({ container, fault, text }: Head): Omit<Refusal, "shape"> | undefined {
  const refuse = (message: Wording, nextStep: Wording): Refusal => refusalOf("unreadable", message, nextStep);
  if (container === "empty")
    return refuse(
      { en: "The file is empty.", zh: "文件是空的。" },
      {
        en: "Check that the agent has written it, and that it was copied whole.",
        zh: "请确认智能体已写入该文件，且复制完整。",
      },
    );
  if (container === "binary") {
    return refuse(
      {
        en: "It is binary data, or UTF-16 without a byte order mark.",
        zh: "这是二进制数据，或没有字节顺序标记的 UTF-16。",
      },
      {
        en: "If it is a log, save it as UTF-8. If not, leave it out with --exclude.",
        zh: "如果是日志，请另存为 UTF-8；如果不是，请用 --exclude 排除。",
      },
    );
  }
  if (text.startsWith("version https://git-lfs"))
    return refuse(
      { en: "It is a Git LFS pointer, without the file's content.", zh: "这是 Git LFS 指针，不含文件的内容。" },
      { en: "Fetch that with `git lfs pull`.", zh: "请用 `git lfs pull` 取回内容。" },
    );
  return fault === undefined ? undefined : unreadable(fault);
}

export class Detector {
  readonly #sources: ReadonlyMap<string, Source>;
  readonly #profiles: FaceIndex<FaceProfile>;
  readonly #forcedIds: readonly string[];

  /** With `forced`, every file is read as that source, or as the one of those that it fits best. `fileSources` overrules it. */
  constructor(
    sources: readonly Source[],
    forced?: string | readonly string[],
    readonly fileSources?: ReadonlyMap<string, string>,
  ) {
    this.#sources = new Map(sources.map((source) => [source.id, source]));
    const generics = sources.filter((source) => source.generic).map((source) => source.id);
    this.#profiles = new FaceIndex(
      sources.flatMap((source) => source.faces.map((face) => profileOf(source, face, generics))),
    );
    this.#forcedIds = [forced ?? []].flat().map((id) => this.readableSource(id).id);
  }

  #forcedOn(input: string): readonly string[] {
    const own = this.fileSources?.get(input);
    return own === undefined ? this.#forcedIds : [own];
  }

  isForced(input: string): boolean {
    return this.#forcedOn(input).length > 0;
  }

  source(id: string): Source {
    return this.#sources.get(id) ?? withId("source", id, [...this.#sources.values()]);
  }

  /** A source that the user chose. */
  readableSource(id: string): Source {
    const source = this.source(id);
    if (hasReader(source)) return source;
    throw new UsageError({
      en: `${id} is recognised, and has no reader. \`trajkit inspect\` on its files says what to bring instead.`,
      zh: `${id} 只能识别，不能读取。对它的文件运行 \`trajkit inspect\`，可以看到应改为提供什么。`,
    });
  }

  face({ source, face }: Pick<Candidate, "source" | "face">): Face {
    const found = this.source(source).faces.find(({ id }) => id === face);
    if (!found || !isReadable(found)) throw new Error(`${source} has no reader for ${face}`);
    return found;
  }

  /** Why the file only resembles the candidate's format, if a veto says so. */
  misfitOf({ source, face, vetoedBy }: Candidate): Wording | undefined {
    const { name, faces } = this.source(source);
    const because = faces.find(({ id }) => id === face)?.vetoes?.find(({ id }) => id === vetoedBy)?.because;
    return because && { en: `It looks like ${name}, but ${because.en}`, zh: `它看起来像 ${name}，但${because.zh}` };
  }

  /** `use` may look at the head, which is closed when it returns. */
  detect<Result>(file: InputFile, use: (detection: Detection) => Result): Result {
    const head = headOf(file, HEAD_RECORDS.narrow);
    try {
      return use(this.#detect(head));
    } finally {
      head.database?.close();
    }
  }

  /** Every face with at least one matching signal, best first. */
  candidatesFor(file: InputFile): readonly Candidate[] {
    return this.detect(file, (detection) =>
      detection.chosen ? decide(this.#profiles.for(detection.head), detection.head).candidates : detection.candidates,
    );
  }

  #detect(narrow: Head): Detection {
    const forced = this.#forcedOn(narrow.file.display);
    const isAllowed = ({ source }: Candidate): boolean => forced.length === 0 || forced.includes(source);
    const clear = clearWinner(this.#profiles.for(narrow), narrow);
    if (clear && isAllowed(clear)) return { chosen: clear, head: narrow };
    const head = (clear ? undefined : widen(narrow)) ?? narrow;
    const decision = decide(this.#profiles.for(head), head);
    const { candidates } = decision;
    if (decision.outcome === "matched" && isAllowed(decision.best)) return { chosen: decision.best, head };
    const unusable =
      (decision.outcome === "unknown" ? refuseContainer(head) : undefined) ?? this.#refuseDatabase(head, forced);
    const chosen = unusable ? undefined : this.#force(head, forced);
    if (chosen) return { chosen: { ...chosen, refinedBy: this.#ownerOf(decision, chosen.source) }, head };
    return { candidates, refusal: { ...(unusable ?? this.#explain(decision)), shape: shapeOf(head) } };
  }

  /** Read as text, a database would seem a damaged log. */
  #refuseDatabase(head: Head, forced: readonly string[]): Refusal | undefined {
    if (forced.length === 0 || !head.database) return undefined;
    const hasItsTables = ({ source, indexKeys }: FaceProfile): boolean =>
      indexKeys !== undefined && forced.includes(source);
    if (this.#profiles.for(head).some(hasItsTables)) return undefined;
    const ids = forced.join(", ");
    const message = {
      en: `It is a SQLite database, with none of the tables of ${ids}.`,
      zh: `这是 SQLite 数据库，但其中没有 ${ids} 的任何数据表。`,
    };
    return refusalOf("unrecognised", message, UNFORCE);
  }

  #force(head: Head, forced: readonly string[]): Candidate | undefined {
    const faces = this.#profiles.all.filter(({ source, reference }) => forced.includes(source) && !reference);
    return faces.map((profile) => score(profile, head)).sort((a, b) => b.score - a.score)[0];
  }

  /** The agent that wrote a file on which a generic source was forced, unless its face `refines` that source. */
  #ownerOf(decision: Decision, forced: string): string | undefined {
    if (!this.source(forced).generic || decision.outcome === "unknown") return undefined;
    const { id, generic, faces } = this.source(decision.best.source);
    const face = faces.find((each) => each.id === decision.best.face);
    return generic || face?.refines?.includes(forced) ? undefined : id;
  }

  #explain(decision: Decision): Refusal {
    if (decision.outcome === "ambiguous") {
      const message = {
        en: `It fits both ${decision.best.source} and ${decision.rival.source}, and neither leads by ${MARGIN.toFixed(2)}.`,
        zh: `它同时符合 ${decision.best.source} 和 ${decision.rival.source}，且两者得分相差不到 ${MARGIN.toFixed(2)}。`,
      };
      return refusalOf("ambiguous", message, FORCE_SOURCE_HINT);
    }
    if (decision.outcome === "reference") {
      const source = this.source(decision.best.source);
      const face = source.faces.find(({ id }) => id === decision.best.face) as ReferenceFace;
      const upshot = hasReader(source)
        ? { en: "not a trajectory", zh: "不是轨迹" }
        : { en: "which trajkit does not read", zh: "不在 trajkit 能读取的范围内" };
      return refusalOf(
        "no-reader",
        {
          en: `This is ${face.title.en} of ${source.name}, ${upshot.en}.`,
          zh: `这是 ${source.name} 的${face.title.zh}，${upshot.zh}。`,
        },
        face.instead,
      );
    }
    for (const candidate of decision.candidates) {
      const misfit = candidate.score >= THRESHOLD && this.misfitOf(candidate);
      if (!misfit) continue;
      return refusalOf("unrecognised", wordedSentence(misfit), {
        en: `It is probably another format. --source ${candidate.source} reads what fits, as partial at best.`,
        zh: `它很可能是另一种格式。--source ${candidate.source} 可以读取其中符合的部分，但结果至多是部分可信。`,
      });
    }
    return refusalOf(
      "unrecognised",
      {
        en: `It fits no source: none reaches a score of ${THRESHOLD}.`,
        zh: `无法识别来源：没有任何来源的得分达到 ${THRESHOLD}。`,
      },
      FORCE_SOURCE_HINT,
    );
  }
}
