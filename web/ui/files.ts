import { WordedError, wordedCause } from "../../src/base/errors.js";
import { parseJson } from "../../src/base/json.js";

/** Opens the system's file dialog. It gives no files if that is closed. */
export function chooseFiles(
  options: Partial<Pick<HTMLInputElement, "accept" | "multiple" | "webkitdirectory">>,
): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file" }, options);
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
    input.click();
  });
}

/** Asks for a JSON file, and gives its content to `use`. Any error names the file. It gives nothing if none is chosen. */
export async function withJsonFile<Result>(use: (content: unknown) => Promise<Result>): Promise<Result | undefined> {
  const [file] = await chooseFiles({ accept: ".json,application/json" });
  if (!file) return undefined;
  try {
    return await use(parseJson(await file.text()));
  } catch (fault) {
    const [{ name }, { en, zh }] = [file, wordedCause(fault)];
    throw new WordedError(
      fault instanceof SyntaxError
        ? { en: `${name} is not valid JSON: ${en}`, zh: `${name} 不是有效的 JSON：${zh}` }
        : { en: `${name} was not imported: ${en}`, zh: `未能导入 ${name}：${zh}` },
    );
  }
}

export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
