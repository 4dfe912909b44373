/** `WriteFile`, `write-file` and `mcp__fs__write_file` all give `write_file`. */
export function plainName(name: string): string {
  const own =
    name
      .slice(0, 200)
      .split(/__|[.:/]/)
      .at(-1) ?? "";
  return own
    .replace(/(?<=[a-z])(?=[A-Z])/g, "_")
    .replace(/[- ]/g, "_")
    .toLowerCase()
    .replace(/^(copilot|mcp)_|_(tool|v\d)$/g, "");
}

export const FINISHING_NAME =
  /^(?:finish|submit|done|terminate|attempt_completion|final_(?:answer|result|response)|return_result|(?:mark_)?task_(?:complete|completed|done)|(?:complete|finish|end)_task|submit_(?:and_exit|answer|solution|patch|result))$/;
