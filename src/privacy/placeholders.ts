// The `secrets` mode: secrets, e-mail addresses and user names become placeholders, and all else stays.
import { tryJson } from "../base/json.js";
import { stringifyJson } from "../base/long-integers.js";
import type { Model } from "../model/document.js";
import { keyedHash } from "./keyed-hash.js";
import { isSecretKey, replacePasswords } from "./passwords.js";
import { homeReplacer, replaceEmails, userNamesIn } from "./personal.js";
import { type Rewriter, rewriteJson } from "./rewrite.js";
import { replaceSecrets } from "./secrets.js";

export class Placeholders implements Rewriter {
  replaced = 0;
  readonly #hash: (text: string) => string;
  readonly #replaceHomes: (text: string) => string;

  constructor(key: string, model?: Model) {
    this.#hash = keyedHash(key);
    const users = model?.sessions.flatMap(({ cwd }) => userNamesIn(cwd ?? "")) ?? [];
    this.#replaceHomes = homeReplacer(users, (name) => this.#placeholder("user", name));
  }

  hide(text: string): string {
    const withoutSecrets = replacePasswords(replaceSecrets(text, this.#secret), this.#secret);
    return replaceEmails(this.#replaceHomes(withoutSecrets), (address) => `[${this.#placeholder("email", address)}]`);
  }

  text(text: string, place: string): string {
    // A signature is opaque, and of no use once it is changed.
    if (place === "Part.signature" && text.length >= 200 && /^[\w+/=-]+$/.test(text)) return text;
    if (place === "Loc.pointer") return this.#pointer(text);
    const parsed = place === "Part.rawArguments" ? tryJson(text) : undefined;
    return parsed === undefined ? this.hide(text) : this.#jsonText(text, parsed);
  }

  json(value: unknown): unknown {
    return rewriteJson(value, {
      key: (key) => this.hide(key),
      leaf: (leaf, name) => {
        if (leaf !== "" && isSecretKey(name) && !(typeof leaf === "number" && /token$/i.test(name)))
          return this.#secret(String(leaf));
        return typeof leaf === "string" ? this.hide(leaf) : leaf;
      },
    });
  }

  /** Keeps the original JSON text unless it holds something to hide, even under a duplicate key that parsing drops. */
  #jsonText(text: string, parsed: unknown): string {
    const before = this.replaced;
    const hidden = this.json(parsed);
    return this.replaced === before && this.hide(text) === text ? text : stringifyJson(hidden);
  }

  #pointer(pointer: string): string {
    const hideStep = (step: string): string => this.hide(step.replaceAll("~1", "/")).replaceAll("/", "~1");
    return pointer.split("/").map(hideStep).join("/");
  }

  readonly #secret = (secret: string): string => `[${this.#placeholder("secret", secret)}]`;

  #placeholder(kind: string, text: string): string {
    this.replaced++;
    return `${kind}-${this.#hash(text)}`;
  }
}
