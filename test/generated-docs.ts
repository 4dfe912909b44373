// The parts of docs/ that derive from the code lie between markers. `npm run docs` rewrites them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { ROOT } from "./support.js";

export function table(heading: string[], rows: (string | number)[][]) {
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [heading, heading.map(() => "---"), ...rows].map(line).join("\n");
}

/** Each key names a stretch from `<!-- generated: key -->` to `<!-- end -->`. */
export async function expectGenerated(page: string, sections: Record<string, string>) {
  const path = join(ROOT, "docs", page);
  let text = readFileSync(path, "utf8");
  for (const [name, content] of Object.entries(sections)) {
    const marker = `<!-- generated: ${name} -->`;
    expect(text).toContain(marker);
    text = text.replace(new RegExp(`${marker}[^]*?<!-- end -->`), () => `${marker}\n${content}\n<!-- end -->`);
  }
  await expect(text).toMatchFileSnapshot(path);
}
