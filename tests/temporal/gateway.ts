import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createSecureServer, type Http2Session, type ServerHttp2Stream } from 'node:http2';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { tempFolder } from '@tasuki/test-kit';
import { onTestFinished } from 'vitest';

const GRPC_UNAUTHENTICATED = '16';

function issueCertificates() {
  const folder = tempFolder();
  const issue = (name: string, ...flags: string[]) => {
    const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
    execFileSync('openssl', [...request.split(' '), ...flags], { cwd: folder, stdio: 'pipe' });
    return { cert: join(folder, `${name}.pem`), key: join(folder, `${name}.key`) };
  };
  const authority = issue('authority');
  const signed = ['-CA', authority.cert, '-CAkey', authority.key, '-addext', 'basicConstraints=CA:FALSE'];
  return {
    authority: authority.cert,
    server: issue('server', ...signed, '-addext', 'subjectAltName=DNS:localhost'),
    client: issue('client', ...signed),
  };
}

/**
 * The development server has neither TLS nor keys. This stands before it, as a deployment's front end
 * would, and lets through only callers with a client certificate and the API key.
 */
export async function startGateway(target: string, apiKey: string) {
  const { authority, server, client } = issueCertificates();
  const upstream = connect(`http://${target}`);
  const gateway = createSecureServer({
    cert: readFileSync(server.cert),
    key: readFileSync(server.key),
    ca: readFileSync(authority),
    requestCert: true,
  });
  const sessions: Http2Session[] = [upstream];
  gateway.on('session', (session) => sessions.push(session));
  gateway.on('stream', (caller: ServerHttp2Stream, headers) => {
    const refuse = () =>
      caller.respond(
        {
          'content-type': 'application/grpc',
          'grpc-status': GRPC_UNAUTHENTICATED,
          'grpc-message': 'unknown key',
        },
        { endStream: true },
      );
    // Workers are killed with their polls open.
    caller.on('error', () => {});
    if (headers.authorization !== `Bearer ${apiKey}`) return refuse();

    const forwarded = upstream.request({ ...headers, ':scheme': 'http' });
    forwarded.on('error', () => caller.destroy());
    caller.on('close', () => forwarded.close());
    let trailers = {};
    forwarded.on('trailers', (received) => (trailers = received));
    caller.on('wantTrailers', () => caller.sendTrailers(trailers));
    forwarded.on('response', (response) => {
      if (caller.destroyed) return;
      const hasBody = response['grpc-status'] === undefined;
      caller.respond(response, { waitForTrailers: hasBody, endStream: !hasBody });
      if (hasBody) forwarded.pipe(caller);
    });
    caller.pipe(forwarded);
  });
  await once(gateway.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const session of sessions) session.destroy();
    gateway.close();
  });
  return { address: `127.0.0.1:${(gateway.address() as AddressInfo).port}`, authority, client };
}
