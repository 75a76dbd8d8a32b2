import type { MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { timingSafeEqual } from 'hono/utils/buffer';

const [NONE, SELF] = [["'none'"], ["'self'"]];

/** Should an agent's text ever be taken for markup, it could still run nothing and load nothing. */
export const strictHeaders: MiddlewareHandler = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    requireTrustedTypesFor: ["'script'"],
  },
  strictTransportSecurity: false,
  xFrameOptions: 'DENY',
});

/** Keeps out other sites' pages, and names that have been pointed at loopback. */
export function ownOriginOnly(port: number): MiddlewareHandler {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${port}`).host);
  return async (c, next) => {
    const { host = '', origin = `http://${host}` } = c.req.header();
    if (hosts.includes(host) && origin === `http://${host}`) return next();
    return c.json({ message: `This server answers only its own page, at http://${hosts[0]}.` }, 403);
  };
}

export function requireToken(token: string): MiddlewareHandler {
  return async (c, next) => {
    c.header('Cache-Control', 'no-store');
    if (await timingSafeEqual(c.req.header('authorization') ?? '', `Bearer ${token}`)) return next();
    const hint = 'Open the whole address that "tasuki ui" printed. Each start makes a new one.';
    return c.json({ message: 'This page does not have the server’s token.', hint }, 401);
  };
}
