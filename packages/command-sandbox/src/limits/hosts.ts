/** The port, if `host` is one of this machine's loopback. */
export function loopbackPortOf(host: string): number | undefined {
  const [, port] = /^(?:localhost|127\.0\.0\.1|0\.0\.0\.0|\[?::1\]?):(\d+)$/i.exec(host) ?? [];
  return port === undefined ? undefined : Number(port);
}

/** A port of the loopback is allowed under each of its names, or under none. */
export function withLoopbackNames(host: string): string[] {
  const port = loopbackPortOf(host);
  return port === undefined ? [host] : ['localhost', '127.0.0.1', '[::1]'].map((name) => `${name}:${port}`);
}
