// Decides which of several profiles a subject fits, or that none does. It knows nothing of files or agents.

export const THRESHOLD = 0.55;
export const MARGIN = 0.2;

export interface Mark<Subject> {
  readonly id: string;
  /** The field that it derives from, and the producer version in which that was seen. */
  readonly origin: string;
  readonly test: (subject: Subject) => boolean;
}

export interface Signal<Subject> extends Mark<Subject> {
  readonly weight: 1 | 2 | 3;
}

export interface Veto<Subject> extends Mark<Subject> {
  /** Set where it shows a format that only resembles the face's. It explains the refusal, after "It looks like X, but". */
  readonly because?: Readonly<Record<"en" | "zh", string>>;
}

export interface Profile<Subject> {
  readonly source: string;
  readonly face: string;
  readonly signals: readonly Signal<Subject>[];
  /** Marks that rule this face out. */
  readonly vetoes: readonly Veto<Subject>[];
  /** Sources that leave the ranking when this face passes the threshold. */
  readonly refines: readonly string[];
  /** The face is known and has no reader, so it can explain a refusal and never win. */
  readonly reference: boolean;
}

export interface Candidate {
  readonly source: string;
  readonly face: string;
  /** Weight hit over total weight, to two decimals. */
  readonly score: number;
  readonly signals: readonly string[];
  readonly vetoedBy?: string;
  readonly refinedBy?: string;
  readonly reference?: true;
}

export type Decision = { readonly candidates: readonly Candidate[] } & (
  | { readonly outcome: "matched" | "reference"; readonly best: Candidate }
  | { readonly outcome: "ambiguous"; readonly best: Candidate; readonly rival: Candidate }
  | { readonly outcome: "unknown" }
);

const hundredths = (share: number): number => Math.round(share * 100);
const weightOf = (signals: readonly { weight: number }[]): number =>
  signals.reduce((sum, { weight }) => sum + weight, 0);

export function score<Subject>(profile: Profile<Subject>, subject: Subject): Candidate {
  const hit = profile.signals.filter((signal) => signal.test(subject));
  const veto = hit.length > 0 ? profile.vetoes.find((mark) => mark.test(subject)) : undefined;
  return {
    source: profile.source,
    face: profile.face,
    score: hundredths(weightOf(hit) / weightOf(profile.signals)) / 100,
    signals: hit.map((signal) => signal.id),
    ...(veto && { vetoedBy: veto.id }),
    ...(profile.reference && { reference: true }),
  };
}

/** The faces with at least one matching signal, best first. Equal scores keep the order of the profiles. */
function rank<Subject>(profiles: readonly Profile<Subject>[], subject: Subject): Candidate[] {
  const scored = profiles
    .map((profile) => ({ profile, candidate: score(profile, subject) }))
    .filter(({ candidate }) => candidate.score > 0)
    .sort((a, b) => b.candidate.score - a.candidate.score);
  const passing = scored.filter(({ candidate }) => candidate.score >= THRESHOLD && !candidate.vetoedBy);
  return scored.map(({ candidate }) => {
    const refiner = passing.find(({ profile }) => profile.refines.includes(candidate.source));
    return refiner ? { ...candidate, refinedBy: refiner.profile.source } : candidate;
  });
}

export function decide<Subject>(profiles: readonly Profile<Subject>[], subject: Subject): Decision {
  const candidates = rank(profiles, subject);
  const eligible = candidates.filter(({ vetoedBy, refinedBy }) => !vetoedBy && !refinedBy);
  const [best] = eligible;
  if (!best || best.score < THRESHOLD) return { outcome: "unknown", candidates };
  if (best.reference) return { outcome: "reference", best, candidates };
  const rival = eligible.find(({ source }) => source !== best.source);
  if (rival && hundredths(best.score - rival.score) < hundredths(MARGIN)) {
    return { outcome: "ambiguous", best, rival, candidates };
  }
  return { outcome: "matched", best, candidates };
}

function canPass<Subject>({ signals }: Profile<Subject>, subject: Subject): boolean {
  const total = weightOf(signals);
  let possible = total;
  for (const signal of signals) {
    if (!signal.test(subject)) possible -= signal.weight;
    if (hundredths(possible / total) < hundredths(THRESHOLD)) return false;
  }
  return true;
}

/**
 * The winner, if it has a full score. Faces below the threshold can neither rival nor refine such a one, so each is
 * dropped at the first signal that rules it out, which spares most of the tests.
 */
export function clearWinner<Subject>(profiles: readonly Profile<Subject>[], subject: Subject): Candidate | undefined {
  const decision = decide(
    profiles.filter((profile) => canPass(profile, subject)),
    subject,
  );
  return decision.outcome === "matched" && decision.best.score === 1 ? decision.best : undefined;
}
