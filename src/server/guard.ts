// Keeps other sites away from the server, and the page away from other sites.
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { failureOf } from "./failure.js";

export const LOOPBACK = "127.0.0.1";

export interface Env {
  readonly Bindings: HttpBindings;
}

const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  // The browser's cache would keep a transcript after its job is deleted.
  "cache-control": "no-store",
} as const;

/** A site whose name was pointed at this computer sends its own Host, and any other site its own Origin. */
export const guard: MiddlewareHandler<Env> = async (context, next) => {
  for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
  const { socket, headers } = context.env.incoming;
  const own = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`));
  const ownHost = own.some(({ host }) => host === headers.host?.toLowerCase());
  const ownOrigin = headers.origin === undefined || own.some(({ origin }) => origin === headers.origin);
  if (ownHost && ownOrigin) return next();
  return context.json(
    failureOf({
      en: "trajkit answers only its own page. Open the address that it printed.",
      zh: "trajkit 只响应自己的页面。请打开它启动时显示的地址。",
    }),
    403,
  );
};
