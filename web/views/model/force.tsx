import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LoadingOrError } from "../../shell/loading.js";
import type { ViewProps } from "../../shell/view.js";
import { useAttempt } from "../../ui/attempt.js";
import { t } from "../../ui/preferences.js";
import { nameOf, readable } from "./source-names.js";

interface Props extends Pick<ViewProps, "catalogue" | "job" | "rerun"> {
  /** The file of the session on show. */
  readonly input: string;
}

export function ForceForm({ catalogue: { sources }, job, input, rerun }: Props): JSX.Element {
  const [error, attempt] = useAttempt();
  const [source, setSource] = useState("");
  const submit = (event: SubmitEvent): void => {
    event.preventDefault();
    attempt(rerun({ fileSources: { [input]: source } }));
  };
  return (
    <form class="row" onSubmit={submit}>
      <label for="forced-source">{t({ en: "Read it as", zh: "指定来源" })}</label>
      <select id="forced-source" value={source} onChange={(event) => setSource(event.currentTarget.value)}>
        <option value="">{t({ en: "Choose a source", zh: "选择来源" })}</option>
        {readable(sources)
          .toSorted((a, b) => a.name.localeCompare(b.name, "en"))
          .map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
      </select>
      <button type="submit" class="primary" disabled={source === ""}>
        {t({ en: "Force this source", zh: "强制按此来源读取" })}
      </button>
      {job.sessions > 1 && (
        <span class="muted">{t({ en: "It applies to this file alone.", zh: "只对这一个文件生效。" })}</span>
      )}
      {error && <LoadingOrError error={error} />}
    </form>
  );
}

export function ForcedNotice({ catalogue: { sources }, job, input, rerun }: Props): JSX.Element | null {
  const [error, attempt] = useAttempt();
  const own = Object.hasOwn(job.fileSources, input) ? job.fileSources[input] : undefined;
  const source = own ?? job.source;
  if (source === undefined) return null;
  const name = nameOf(sources, source);
  const files = own ? { en: "this file", zh: "这个文件" } : { en: "every file", zh: "所有文件" };
  // A configuration can force a source too.
  const unforced = { source: null, config: { ...job.config, format: undefined } };
  const undo = (): void => attempt(rerun(own ? { fileSources: { [input]: null } } : unforced));
  return (
    <div class="notice odd row">
      <p class="grow">
        {t({
          en: `You forced the source ${name} on ${files.en}. The result is checked and graded as usual.`,
          zh: `你已把${files.zh}的来源强制指定为 ${name}。结果仍会照常检查和评级。`,
        })}
      </p>
      <button type="button" onClick={undo}>
        {t({ en: "Undo", zh: "撤销" })}
      </button>
      {error && <LoadingOrError error={error} />}
    </div>
  );
}
