// Names that an archive does not mark as UTF-8. Windows writes them, and reads them, in the code page of its language.

import { isUtf8 } from "node:buffer";
import { UsageError } from "../../base/errors.js";
import type { Wording } from "../../base/languages.js";
import { userLocale } from "../../base/locale.js";
import type { ContainerOptions } from "../expansion.js";
import type { EntryName, UnmarkedName } from "./unpacker.js";

/** The first row that fits a locale holds. */
const CODE_PAGES: readonly (readonly [locale: RegExp, encoding: string])[] = [
  [/^zh[-_](tw|hk|mo|hant)/i, "big5"],
  [/^zh(?![a-z])/i, "gbk"],
  [/^ja(?![a-z])/i, "shift_jis"],
  [/^ko(?![a-z])/i, "euc-kr"],
  [/^(ru|uk|be|bg)(?![a-z])/i, "ibm866"],
  [/^th(?![a-z])/i, "windows-874"],
];

/** The usual name of the encoding with this label. */
export function encodingNamed(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new UsageError({
      en: `There is no encoding "${label}". Give one such as gbk, big5 or shift_jis.`,
      zh: `没有名为“${label}”的编码。请填写 gbk、big5、shift_jis 等编码名称。`,
    });
  }
}

function codePageOf({ language }: ContainerOptions): string | undefined {
  const locale = userLocale();
  // A locale of the same language says more, such as that it is written in Big5.
  const choices = language === undefined || locale.startsWith(language) ? [locale] : [language, locale];
  return choices.flatMap((choice) => CODE_PAGES.find(([fits]) => fits.test(choice))?.[1] ?? [])[0];
}

/** macOS and Linux write UTF-8 without a mark. A short name in GBK can be valid UTF-8 too, though only in two-byte characters. */
const isSurelyUtf8 = ({ bytes }: UnmarkedName): boolean => isUtf8(bytes) && bytes.some((byte) => byte >= 0xe0);

interface NameReader {
  read(name: EntryName): string;
  /** Why some names are wrong. */
  readonly warning?: Wording;
}

/** One encoding serves all the names of an archive, or a folder could have two. */
export function nameReaderFor(names: readonly EntryName[], options: ContainerOptions): NameReader {
  const { zipEncoding } = options;
  // An encoding that is given for a whole batch must not garble the archives of a Mac among them.
  const isUnsure = (name: UnmarkedName): boolean =>
    (zipEncoding !== undefined && name.isFromWindows) || !isSurelyUtf8(name);
  const unsure = names.filter((name) => typeof name !== "string").filter(isUnsure);
  const needsCodePage = unsure.some(({ bytes, isFromWindows }) => isFromWindows || !isUtf8(bytes));
  const encoding = zipEncoding ?? (needsCodePage ? codePageOf(options) : undefined) ?? "utf-8";
  const decoder = new TextDecoder(encoding);
  const decode = ({ bytes }: UnmarkedName): string | undefined => {
    const text = decoder.decode(bytes);
    return text.includes("\ufffd") ? undefined : text;
  };
  return {
    read(name) {
      if (typeof name === "string") return name;
      return isUnsure(name) ? (decode(name) ?? name.fallback) : name.bytes.toString();
    },
    warning: unsure.every(decode)
      ? undefined
      : {
          en: `its names do not state their encoding, and are not ${encoding.toUpperCase()}, so they are shown wrongly. Give it with --zip-encoding, such as gbk, big5 or shift_jis.`,
          zh: `其中的文件名未标明编码，也不是 ${encoding.toUpperCase()}，因此显示有误。请用 --zip-encoding 指定编码，例如 gbk、big5 或 shift_jis。`,
        },
  };
}
