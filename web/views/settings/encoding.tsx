import type { JSX } from "preact";
import { verbatim, type Wording } from "../../../src/base/languages.js";
import { t } from "../../ui/preferences.js";

const ENCODINGS: Readonly<Record<string, Wording>> = {
  "": { en: "By the page's language", zh: "跟随页面语言" },
  gbk: { en: "GBK (simplified Chinese)", zh: "GBK（简体中文）" },
  big5: { en: "Big5 (traditional Chinese)", zh: "Big5（繁体中文）" },
  shift_jis: { en: "Shift_JIS (Japanese)", zh: "Shift_JIS（日文）" },
  "euc-kr": { en: "EUC-KR (Korean)", zh: "EUC-KR（韩文）" },
  ibm866: { en: "IBM866 (Cyrillic)", zh: "IBM866（西里尔文）" },
  "windows-874": { en: "Windows-874 (Thai)", zh: "Windows-874（泰文）" },
  "utf-8": verbatim("UTF-8"),
};

interface Props {
  readonly value?: string;
  onChange(encoding: string | undefined): void;
}

export function EncodingField({ value = "", onChange }: Props): JSX.Element {
  const choices = value in ENCODINGS ? ENCODINGS : { ...ENCODINGS, [value]: verbatim(value) };
  return (
    <label class="qc-field">
      {t({ en: "Encoding of names in archives", zh: "压缩包内文件名的编码" })}
      <select value={value} onChange={(event) => onChange(event.currentTarget.value || undefined)}>
        {Object.entries(choices).map(([encoding, name]) => (
          <option key={encoding} value={encoding}>
            {t(name)}
          </option>
        ))}
      </select>
    </label>
  );
}
