import { request as send } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { serve } from './serve.ts';

export interface Proxy {
  url: string;
  /** Each as `METHOD PATH`, git's too. */
  requests: string[];
  /** A status answers in the forge's place. */
  before?: (request: string) => Promise<number | void> | number | void;
  /** The forge has done the request, and its client does not know yet. A status replaces the reply. */
  after?: (request: string) => Promise<number | void> | number | void;
}

/** Stands between Tasuki and a forge that the test has started. */
export async function proxyTo(forge: string): Promise<Proxy> {
  const proxy: Proxy = { url: '', requests: [] };
  proxy.url = await serve(async (request, response) => {
    const { method, url = '', headers } = request;
    const name = `${method} ${url}`;
    proxy.requests.push(name);
    const refusal = await proxy.before?.(name);
    if (refusal) return response.writeHead(refusal).end();
    const passed = send(forge + url, { method, headers, agent: false }, (reply) => {
      void buffer(reply).then(
        async (body) => {
          const status = await proxy.after?.(name);
          return status
            ? response.writeHead(status).end()
            : response.writeHead(reply.statusCode ?? 502, reply.headers).end(body);
        },
        () => response.destroy(),
      );
    });
    return request.pipe(passed.on('error', () => response.destroy()));
  });
  return proxy;
}
