import type { JSX } from "preact";
import type { Wording } from "../../../src/base/languages.js";
import { counted, grouped } from "../../../src/base/words.js";
import { DAMAGE_WORDS } from "../../../src/inspect/verdict.js";
import type { Ledger, UnknownType } from "../../../src/model/document.js";
import type { Loc } from "../../../src/model/values.js";
import type { Tone } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";
import { Card } from "./card.js";
import { LocText } from "./loc-text.js";

const FATES = [
  { fate: "mapped", tone: "good", en: "mapped", zh: "已转换" },
  { fate: "noise", tone: "plain", en: "noise", zh: "噪声" },
  { fate: "repeated", tone: "info", en: "repeated", zh: "重复" },
  { fate: "unknown", tone: "warn", en: "unknown", zh: "未知" },
  { fate: "damaged", tone: "bad", en: "damaged", zh: "损坏" },
] as const;

const UNKNOWN_LEVELS: Readonly<Record<UnknownType["level"], Wording>> = {
  record: { en: "unknown type", zh: "未知类型" },
  role: { en: "unknown role", zh: "未知角色" },
  block: { en: "unknown block", zh: "未知内容块" },
  field: { en: "unknown field", zh: "未知字段" },
};

interface FaultProps {
  readonly tone: Tone;
  readonly kind: Wording;
  readonly name: string;
  readonly count: number;
  readonly locs: readonly Loc[];
}

function Fault({ tone, kind, name, count, locs }: FaultProps): JSX.Element {
  const rest = grouped(count - locs.length);
  return (
    <details>
      <summary>
        <span class={`badge ${tone}`}>{t(kind)}</span> {name} <span class="muted">× {grouped(count)}</span>
      </summary>
      <ul class="model-list">
        {locs.map((loc, index) => (
          <li key={index}>
            <LocText loc={loc} />
          </li>
        ))}
        {count > locs.length && <li class="muted">{t({ en: `and ${rest} more`, zh: `另有 ${rest} 处` })}</li>}
      </ul>
    </details>
  );
}

export function LedgerCard({ ledger }: { readonly ledger: Ledger }): JSX.Element {
  const { total, damagedTypes, unknownTypes } = ledger;
  const noise = Object.entries(ledger.noiseTypes);
  return (
    <Card
      title={{ en: "Ledger", zh: "记录台账" }}
      aside={<span class="muted">{t({ en: counted(total, "record"), zh: `共 ${grouped(total)} 条记录` })}</span>}
    >
      <div class="model-bar" aria-hidden="true">
        {FATES.filter(({ fate }) => ledger[fate] > 0).map(({ fate, tone }) => (
          <span key={fate} class={tone} style={{ flexGrow: ledger[fate] }} />
        ))}
      </div>
      <ul class="model-legend">
        {FATES.map(({ fate, tone, ...name }) => (
          <li key={fate} class={ledger[fate] > 0 ? tone : `${tone} muted`}>
            {grouped(ledger[fate])} {t(name)}
          </li>
        ))}
      </ul>
      <div class="model-entries">
        {damagedTypes.map(({ type, ...found }) => (
          <Fault key={type} tone="bad" kind={{ en: "damaged", zh: "损坏" }} name={t(DAMAGE_WORDS[type])} {...found} />
        ))}
        {unknownTypes.map(({ level, type, ...found }) => (
          <Fault key={`${level} ${type}`} tone="warn" kind={UNKNOWN_LEVELS[level]} name={type} {...found} />
        ))}
        {noise.length > 0 && (
          <details>
            <summary class="muted">{t({ en: "Noise, by type", zh: "噪声的类型" })}</summary>
            <ul class="model-list">
              {noise.map(([type, count]) => (
                <li key={type}>
                  <code>{type}</code> <span class="muted">× {grouped(count)}</span>
                </li>
              ))}
            </ul>
          </details>
        )}
      </div>
    </Card>
  );
}
