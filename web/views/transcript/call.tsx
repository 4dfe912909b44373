// A call beside its results.
import type { ComponentChildren, JSX } from "preact";
import type { Wording } from "../../../src/base/languages.js";
import { grouped } from "../../../src/base/words.js";
import { failureOf, wasSent } from "../../../src/model/messages.js";
import type { Part } from "../../../src/model/metamodel.js";
import { t } from "../../ui/preferences.js";
import { ActionBadge } from "./actions.js";
import { Diff } from "./diff.js";
import { duration, joinFacts } from "./format.js";
import { MessageLink, NotSent, RawButton } from "./heading.js";
import { marked } from "./marks.js";
import type { ReaderState } from "./reader.js";
import { Text } from "./text.js";

const WORDS = {
  image: { en: "Image", zh: "图片" },
  file: { en: "File", zh: "文件" },
  failed: { en: "failed", zh: "失败" },
  refused: { en: "refused", zh: "被拒绝" },
  cancelled: { en: "cancelled", zh: "已取消" },
} as const satisfies Record<string, Wording>;

interface PartProps {
  readonly part: Part;
  readonly reader: ReaderState;
}

export function PlainPart({ part, reader, raw }: PartProps & { readonly raw?: boolean }): JSX.Element {
  const { partType, mediaType, byteSize, uri } = part;
  return (
    <div>
      {(partType === "image" || partType === "file") && (
        <p class="muted clip">
          {joinFacts(t(WORDS[partType]), mediaType, byteSize !== undefined && `${grouped(byteSize)} B`, uri)}
        </p>
      )}
      <Text passage={reader.passages.of(part)} reader={reader} raw={raw} />
    </div>
  );
}

function Failure({ part }: { readonly part?: Part }): JSX.Element | null {
  const failure = part && failureOf(part);
  if (!failure) return null;
  return (
    <span class={`badge ${failure === "failed" ? "bad" : "warn"}`}>
      {failure === "failed" ? "✗" : "▲"} {t(WORDS[failure])}
    </span>
  );
}

export function Result({ part, reader }: PartProps): JSX.Element {
  const { exitCode, durationMs, truncated } = part;
  if (part.partType !== "tool_result") return <PlainPart part={part} reader={reader} />;
  const [passage, message] = [reader.passages.of(part), reader.outline.owners.get(part.id)];
  return (
    <div class="result">
      <div class="heading">
        <span class="muted">
          {joinFacts(
            t({ en: "Result", zh: "结果" }),
            passage.text === "" && t({ en: "no text", zh: "无文本" }),
            exitCode !== undefined && `${t({ en: "exit code", zh: "退出码" })} ${exitCode}`,
            durationMs !== undefined && duration(durationMs),
            truncated && t({ en: "cut by the agent", zh: "已被智能体截断" }),
          )}
        </span>
        <Failure part={part} />
        {(part.sent === false || (message && !wasSent(message))) && <NotSent />}
        <span class="grow" />
        {message && <MessageLink message={message} reader={reader} />}
      </div>
      <Text passage={passage} reader={reader} />
    </div>
  );
}

function Request({ part, reader, children }: PartProps & { readonly children: ComponentChildren }): JSX.Element {
  const { passages, hit, opened } = reader;
  const { name, command, others, edits } = passages.ofCall(part);
  const hasView = passages.hasView(part);
  const isRaw = !hasView || opened.has(part) || (hit?.passage === passages.of(part) && hit.passage !== others);
  return (
    <div class="request">
      <div class="heading">
        <b class="mono">{marked(name, reader)}</b>
        {part.actions?.map((action) => action !== "other" && <ActionBadge key={action} action={action} />)}
        {part.malformed && <span class="badge bad">✗ {t({ en: "invalid JSON", zh: "JSON 无效" })}</span>}
        {part.sent === false && <NotSent />}
        {children}
        <span class="grow" />
        {hasView && <RawButton of={part} reader={reader} />}
      </div>
      {isRaw ? (
        <Text passage={passages.of(part)} reader={reader} />
      ) : (
        <>
          {command && (
            <div class="command">
              <Text passage={command} reader={reader} />
            </div>
          )}
          {others && (
            <div class="muted">
              <Text passage={others} reader={reader} />
            </div>
          )}
          {edits.map((edit) => (
            <Diff key={edit} edit={edit} reader={reader} />
          ))}
        </>
      )}
    </div>
  );
}

export function Call({ part, results, reader }: PartProps & { readonly results: readonly Part[] }): JSX.Element {
  const missing =
    part.expectsResult === false
      ? { en: "No result is expected.", zh: "此调用无需结果。" }
      : { en: "No result follows on this branch.", zh: "此分支上没有对应的结果。" };
  const hasDiff = reader.passages.ofCall(part).edits.some(({ removed, added, patch }) => removed ?? added ?? patch);
  return (
    <div class={hasDiff ? "call with-diff" : "call"}>
      <Request part={part} reader={reader}>
        {/* Above its result, a diff would pass for a change that was made. */}
        {hasDiff && <Failure part={results.at(-1)} />}
      </Request>
      <div class="results">
        {results.map((result) => (
          <Result key={result.id} part={result} reader={reader} />
        ))}
        {results.length === 0 && <p class="muted">{t(missing)}</p>}
      </div>
    </div>
  );
}
