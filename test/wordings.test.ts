// Types catch a text that lacks a language. This catches one whose Chinese is not a translation.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseAst } from "rolldown/parseAst";
import { expect, test } from "vitest";

const ROOT = join(import.meta.dirname, "..");

type Node = { readonly type: string; readonly start: number; readonly [key: string]: unknown };

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null && "type" in value;
const childrenOf = (node: Node) => Object.values(node).flat().filter(isNode);
const nodesIn = (node: Node): Node[] => [node, ...childrenOf(node).flatMap(nodesIn)];

/** Its literal text, without what is filled in. */
function textOf(node: Node): string {
  if (node.type === "Literal") return typeof node.value === "string" ? node.value : "";
  if (node.type === "TemplateElement") return node.value.cooked;
  const shown = node.type === "ConditionalExpression" ? [node.consequent, node.alternate] : childrenOf(node);
  return node.type === "CallExpression" ? "" : shown.map(textOf).join(" ");
}

/** The variables that it shows. With `choosing`, also those that choose between texts. */
function detailsOf(node: Node, choosing: boolean): string[] {
  if (node.type === "Identifier") return [node.name];
  if (node.type === "MemberExpression" && !node.computed)
    return detailsOf(node.object, choosing).map((name) => `${name}.${node.property.name}`);
  // The other arguments of a function such as `counted` are English words.
  const isCall = node.type === "CallExpression" && node.callee.type === "Identifier";
  const inner = isCall
    ? node.arguments.slice(0, 1)
    : childrenOf(node).filter((child) => choosing || child !== node.test);
  return inner.flatMap((child) => detailsOf(child, choosing));
}

const HAN = /\p{Script=Han}/u;
const PROSE = /\b[A-Za-z][a-z]+ [a-z]{2,}\b/;

/** Words that the Chinese has one term for, with that term. */
const TERMS: readonly [RegExp, string][] = [
  [/代理(?!服务)|\bAgent\b(?! [A-Z])/, "智能体"],
  [/推理/, "思考"],
  [/秘钥/, "密钥"],
  [/预设/, "档位"],
];

function faultOf(en: Node, zh: Node): string | undefined {
  const [english, chinese] = [textOf(en), textOf(zh)];
  if (HAN.test(english) && !HAN.test(chinese)) return "has its languages swapped";
  if (PROSE.test(english.replace(/`[^`]*`/g, "")) && !HAN.test(chinese) && chinese.trim() !== "")
    return "lacks Chinese";
  if (zh.type === "Literal" && zh.value === "" && PROSE.test(english)) return "lacks Chinese";
  if (nodesIn(zh).some(({ type, property }) => type === "MemberExpression" && property.name === "en"))
    return "has English in its Chinese";
  const term = TERMS.find(([other]) => other.test(chinese));
  if (term) return `should say ${term[1]}`;
  if (![en, zh].every(({ type }) => type === "TemplateLiteral" || type === "Literal")) return undefined;
  // A detail may go by another name in Chinese, so they are only counted.
  return new Set(detailsOf(zh, true)).size < new Set(detailsOf(en, false)).size
    ? "lacks a detail in Chinese"
    : undefined;
}

/** The library's users may give these errors a string, so their types allow one. */
const isBareError = ({ type, callee, arguments: given }: Node) =>
  type === "NewExpression" && /^(Usage|Shape)Error$/.test(callee.name) && given[0].type.endsWith("Literal");

function wordingsIn(source: string, lang: "ts" | "tsx") {
  return nodesIn(parseAst(source, { lang })).flatMap((node) => {
    const line = () => source.slice(0, node.start).split("\n").length;
    if (isBareError(node)) return { line: line(), fault: "lacks Chinese" };
    if (node.type !== "ObjectExpression") return [];
    const [en, zh] = ["en", "zh"].map((name) => node.properties.find(({ key }) => key?.name === name)?.value);
    return en && zh ? { line: line(), fault: faultOf(en, zh) } : [];
  });
}

test("every text of the command and of the page says the same in both languages", () => {
  const files = ["src", "web"]
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(folder, file)))
    .filter((file) => /(?<!\.test|\.d)\.tsx?$/.test(file));
  const wordings = files.flatMap((file) =>
    wordingsIn(readFileSync(join(ROOT, file), "utf8"), file.endsWith("x") ? "tsx" : "ts").map((wording) => ({
      file,
      ...wording,
    })),
  );
  expect(wordings.length).toBeGreaterThan(1000);
  expect(wordings.flatMap(({ file, line, fault }) => (fault ? `${file}:${line} ${fault}` : []))).toEqual([]);
}, 60_000);

test.for([
  ['{ en: "It is empty.", zh: "It is empty." }', "lacks Chinese"],
  ['{ en: "It is empty.", zh: "" }', "lacks Chinese"],
  ['{ en: "空的", zh: "It is empty." }', "has its languages swapped"],
  ["{ en: `No #{file} here`, zh: `没有文件` }", "lacks a detail in Chinese"],
  ["{ en: `Stopped: #{cause.en}`, zh: `已停止：#{cause.en}` }", "has English in its Chinese"],
  ['{ en: "a subagent", zh: "子代理" }', "should say 智能体"],
  ['{ en: `#{counted(calls, "call")} failed`, zh: `#{grouped(calls)} 次调用失败` }', undefined],
  ['new UsageError("Name a file.")', "lacks Chinese"],
  ['{ en: "JSON", zh: "JSON" }', undefined],
])("the scan of %s", ([wording, fault]) => {
  expect(wordingsIn(`say(${wording.replaceAll("#", "$")})`, "ts")).toEqual([{ line: 1, fault }]);
});
