import type { JSX } from "preact";
import { groupBy } from "../../../src/base/collections.js";
import { wordingOf } from "../../../src/base/languages.js";
import { counted, grouped } from "../../../src/base/words.js";
import type { Conformance } from "../../../src/model/document.js";
import { Badge } from "../../ui/badge.js";
import { t } from "../../ui/preferences.js";
import { Card } from "./card.js";
import { LocText } from "./loc-text.js";
import { Sentence } from "./reasons.js";

export function ConformanceCard({ conformance }: { readonly conformance: Conformance }): JSX.Element {
  const { errors, warnings, violations } = conformance;
  const shown = violations.map((violation) => ({ ...violation, message: t(wordingOf(violation, "message")) }));
  const groups = groupBy(shown, ({ invariant, severity }) => `${severity} ${invariant}`);
  return (
    <Card title={{ en: "Conformance", zh: "模型合规检查" }} aside={<Badge state={errors > 0 ? "fail" : "pass"} />}>
      <p>
        {t({
          en: `${counted(errors, "error")}, ${counted(warnings, "warning")}`,
          zh: `${grouped(errors)} 个错误，${grouped(warnings)} 个警告`,
        })}
      </p>
      <div class="model-entries">
        {[...groups].map(([key, found]) => (
          <details key={key}>
            <summary>
              <Badge state={found[0]?.severity === "ERROR" ? "fail" : "warn"} /> {found[0]?.invariant}:{" "}
              <Sentence text={found[0]?.message ?? ""} />
            </summary>
            <ul class="model-list">
              {found.map(({ message, loc }, index) => (
                <li key={index}>
                  {message !== found[0]?.message && <Sentence text={`${message} `} />}
                  {loc && <LocText loc={loc} />}
                </li>
              ))}
            </ul>
          </details>
        ))}
      </div>
      <p class="muted model-note">
        {t({
          en: "The model is held to the metamodel's invariants. A warning does not change the verdict.",
          zh: "按元模型的不变量逐条检查。警告不影响结论。",
        })}
      </p>
    </Card>
  );
}
