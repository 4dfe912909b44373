import type { JSX } from "preact";
import { counted, grouped } from "../../../src/base/words.js";
import type { Shape } from "../../../src/inspect/shape.js";
import { t } from "../../ui/preferences.js";
import { Card } from "./card.js";

export function ShapeCard({ shape: { container, records, entries } }: { readonly shape: Shape }): JSX.Element {
  const database = container === "sqlite";
  return (
    <Card
      title={{ en: "The file's shape", zh: "文件结构" }}
      aside={
        <span class="muted">
          <code>{container}</code>
          {records > 0 &&
            t({ en: ` · ${counted(records, "record")} looked at`, zh: ` · 查看了 ${grouped(records)} 条记录` })}
        </span>
      }
    >
      {entries.length > 0 && (
        <table>
          <thead>
            <tr>
              <th>{t(database ? { en: "Table", zh: "表" } : { en: "Path", zh: "路径" })}</th>
              <th>{t(database ? { en: "Columns", zh: "列" } : { en: "Types", zh: "类型" })}</th>
              <th class="number">{t({ en: "Count", zh: "数量" })}</th>
            </tr>
          </thead>
          <tbody>
            {entries.map(({ path, types, count }, index) => (
              <tr key={index}>
                <td class="mono">{path}</td>
                <td>{types.join(", ")}</td>
                <td class="number">{grouped(count)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <p class="muted model-note">
        {entries.length > 0
          ? t({
              en: "Only keys, types and counts are shown, never a value.",
              zh: "只显示键名、类型和数量，不显示任何值。",
            })
          : t({ en: "It has no keys or tables to show.", zh: "没有可显示的键或表。" })}
      </p>
    </Card>
  );
}
