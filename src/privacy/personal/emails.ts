import type { Span } from "../spans.js";

/** It starts after an escape such as `\n`, never inside one, and is no password in a URL. */
const EMAIL =
  /(?:(?<=\\[nrt]|\\u[\da-f]{4})|(?<![\w.%+\\-])|(?<=\\)(?![nrtbf]|u[\da-f]{4}))\w[\w.%+-]{0,63}@(?=[a-z\d-]{1,63}\.)(?<!:\/\/[^\s/]{0,256})(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w(]|\.\w)/gi;

const NOBODYS = [
  // Reserved for examples, or used as if they were.
  /[@.](?:example\.[a-z.]{2,6}|example|test|invalid|localhost|localdomain)$|@(?:test|foo|bar|domain|company|your-?\w{1,16}|[a-z])\.(?:com|org|net)$/i,
  /^(?:git|no-?reply|you|your[._-]?(?:name|email)|user(?:name)?|name|email|test\d?|foo|someone)@/i,
  // A systemd unit, an image for dense screens, a file, or a package's version.
  /\.(?:service|socket|timer|target|mount|slice|scope|path|device|swap|png|jpe?g|gif|svg|webp|js|json|ts|css|html|txt|log|conf|ya?ml|tgz|gz|zip)$|@v?\d{1,4}\.\d/i,
  // A product of matrices, and the name of an algorithm in SSH.
  /@(?:self|np|torch)\.|@(?:openssh\.com|libssh\.org)$/,
];

export function findEmails(text: string): Span[] {
  if (!text.includes("@")) return [];
  return [...text.matchAll(EMAIL)]
    .filter(([address]) => !NOBODYS.some((pattern) => pattern.test(address)))
    .map(({ index, 0: address }) => ({ start: index, end: index + address.length }));
}
