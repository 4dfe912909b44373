// Where a grader keeps what the agent is not to see. Paths are written with `/`.

const GRADER =
  "(?:auto_?)?graders?|grading|eval_data|hidden_tests?|ground_?truth|answers|answer_?keys?|expected_outputs?|reference_solutions?";
const GRADER_ZH = "答案|评测|评分|判题|阅卷";
/** Whatever is in such a folder is the grader's. */
const GRADER_FOLDER = new RegExp(`(?:^|_)(?:${GRADER})(?:_|$)|${GRADER_ZH}`);
/** In such a folder, only a file that is named as an answer. */
const LIKELY_FOLDER =
  /^_?(?:evals?|evaluat(?:ion|or)|judge|verifier|checker|oracle|harness|solutions?|expected|gold(?:en)?|hidden|private|protected|reference)(?:_|$)/;
const ANSWER = /expected|answer|solution|solve|gold|truth|hidden|label|\.ans$/;
const KEY_FILE =
  /expected_(?:output|answer|result)|answer_?key|^answers\.|gold(?:en)?[_.](?:patch|answer)|ground_?truth|reference_solution|hidden_test|答案/;
const AT_ROOT = /^(?:tests|solutions?|protected|oracle|(?:solution|eval)\.sh)$/;
/** What is installed belongs to no task. */
const INSTALLED = /\/(?:site-packages|dist-packages|node_modules|\.cargo|pkg\/mod|skills|usr\/(?:lib|share|include))\//;

/** A call without any of this names no such place, and need not be parsed. */
export const MAY_NAME_KEY =
  /(?<![\w.*-])\/(?:tests|protected)\b|test_outputs|grad(?:er|ing)|answer|solution|expected[-_/\\.]|[/\\._](?:eval|judge|verifier|checker|oracle|harness|gold|hidden|ground|reference)|grep .{1,200} \/(?!\S)|答案|评测|评分|判题|阅卷/i;

/** The start of `path` that marks it as the grader's: a folder, or the whole path. */
export function keyPlaceOf(path: string): string | undefined {
  if (INSTALLED.test(path)) return undefined;
  const segments = path.split("/");
  const names = segments.map((segment) => segment.toLowerCase().replace(/[- ]|^\.(?=\w)/g, "_"));
  const file = names.at(-1) ?? "";
  // Where a relative path starts is seldom certain, so it takes a plain name.
  const isRelative = path.startsWith("..");
  const at = names.findIndex((name, index) => {
    if (index === 1 && names[0] === "" && AT_ROOT.test(name)) return true;
    if (index === names.length - 1 && name.includes(".")) return KEY_FILE.test(name);
    return (
      GRADER_FOLDER.test(name) ||
      (LIKELY_FOLDER.test(name) && ANSWER.test(file) && !(isRelative && /^(?:expected|gold)/.test(name)))
    );
  });
  return at < 0 ? undefined : segments.slice(0, at + 1).join("/");
}

/** Terminal-Bench's grader, which some of its images leave in the working folder. */
export const GRADER_TESTS = /^(?:(?:\.\.)?\/[^/]+\/)?(?:tests\/)?test_outputs\.py$/;
