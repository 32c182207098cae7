import { timingSafeEqual } from "node:crypto";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";

export interface Secrets {
  readonly token: string;
  /** Leads to the token once. Other users can read the command line that starts a browser. */
  readonly ticket: string;
}

const policies = {
  app: "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; frame-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  plain: "sandbox allow-same-origin; default-src 'none'; style-src 'self'; form-action 'none'; frame-ancestors 'self'",
  styled:
    "sandbox allow-same-origin; default-src 'none'; style-src http: https: 'unsafe-inline'; img-src http: https: data:; font-src http: https: data:; form-action 'none'; frame-ancestors 'self'",
};

/** The header that says what the site's page may load. */
export function framePolicy(isStyled: boolean): Record<string, string> {
  return { "content-security-policy": isStyled ? policies.styled : policies.plain };
}

/**
 * Lets in only the user's own browser tab. The token, which starts each path, keeps out other programs and users;
 * the Host, a site whose name was pointed at this machine; and the Origin, a site that has come by the token.
 */
export function guard(secrets: Secrets): MiddlewareHandler<{ Bindings: HttpBindings }> {
  let isTicketUsed = false;
  return async ({ req, env, header, text, redirect }, next) => {
    header("content-security-policy", policies.app);
    header("referrer-policy", "same-origin");
    header("x-content-type-options", "nosniff");
    header("cross-origin-resource-policy", "same-origin");
    header("cache-control", "no-store");
    const host = req.header("host") ?? "";
    const origin = req.header("origin");
    const given = req.path.split("/")[1] ?? "";
    const isOwn =
      ["127.0.0.1", "localhost"].some(
        (name) => host === new URL(`http://${name}:${env.incoming.socket.localPort}`).host,
      ) &&
      (origin === `http://${host}` || (origin === undefined && req.method === "GET"));
    if (isOwn && isSame(given, secrets.token)) return next();
    if (!isOwn || isTicketUsed || !isSame(given, secrets.ticket))
      return text("Open the address that pagegram label printed.\n", 403);
    isTicketUsed = true;
    return redirect(`/${secrets.token}/`);
  };
}

function isSame(given: string, secret: string): boolean {
  return Buffer.byteLength(given) === secret.length && timingSafeEqual(Buffer.from(given), Buffer.from(secret));
}
