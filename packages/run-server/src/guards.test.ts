import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { servedProject } from '../test/served-project.ts';
import { startServer } from './index.ts';

/** Unlike `fetch`, it sends the path and the headers as they are given. */
function statusOf(origin: string, path: string, headers: Record<string, string>, method = 'GET') {
  return new Promise<number | undefined>((resolve, reject) => {
    request(origin, { path, headers, method }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });
}

test('data and actions need the token of this start', async () => {
  const [{ origin, headers }, other] = [await servedProject(), await servedProject()];
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await statusOf(origin, '/api/overview', headers)).toBe(200);
  for (const wrong of [{}, { authorization: 'Bearer ' }, other.headers]) {
    for (const path of ['overview', 'tasks', 'register', 'runs/wf_000000', 'tasks/a/logs/executor.log'])
      expect(await statusOf(origin, `/api/${path}`, wrong)).toBe(401);
    expect(await statusOf(origin, '/api/actions', wrong, 'POST')).toBe(401);
  }
});

test('a foreign Host or Origin is refused, even with the token', async () => {
  const { origin, headers } = await servedProject();
  const { port } = new URL(origin);
  const status = (more: object, path = '/api/overview') => statusOf(origin, path, { ...headers, ...more });
  expect(await status({ origin })).toBe(200);
  expect(await status({ host: `localhost:${port}`, origin: `http://localhost:${port}` })).toBe(200);
  expect(await status({ host: `site.invalid:${port}` })).toBe(403);
  expect(await status({ host: `site.invalid:${port}` }, '/')).toBe(403);
  for (const foreign of ['http://site.invalid', 'http://127.0.0.1:1', 'null'])
    expect(await status({ origin: foreign })).toBe(403);
});

test('the page comes with a strict policy, and no file beside it is served', async () => {
  const { origin } = await servedProject();
  const page = await fetch(origin);
  expect(await page.text()).toBe('<p>page');
  expect(page.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(page.headers.get('content-security-policy')).not.toContain('unsafe');
  for (const path of ['/../private.js', '/..%2Fprivate.js', '/%2e%2e/private.js'])
    expect(await statusOf(origin, path, {})).toBeOneOf([400, 404]);
});

test('bad actions and unknown names get a clear refusal', async () => {
  const { act, call } = await servedProject();
  expect((await call('actions', { method: 'POST', body: '{' })).status).toBe(422);
  expect((await act({ type: 'delete', id: 'a' })).status).toBe(422);
  expect(await act({ type: 'resume', kind: 'workflow', id: 'wf_000000' })).toMatchObject({
    status: 404,
    body: { message: 'unknown run "wf_000000"' },
  });
  expect((await call('runs/..%2F..%2Fconfig.yaml')).status).toBe(404);
  expect((await call('tasks/nothing')).status).toBe(404);
  expect((await act({ type: 'answer', id: 'a', questionId: 'b', answer: 'x'.repeat(2 ** 20) })).status).toBe(
    413,
  );
});

test('a port in use and a missing page are named', async () => {
  const { cwd, env, side, origin } = await servedProject();
  const port = Number(new URL(origin).port);
  await expect(startServer({ cwd, env, port, pageDir: join(side, 'page') })).rejects.toThrow(
    `cannot use port ${port}`,
  );
  await expect(startServer({ cwd, env, pageDir: side })).rejects.toThrow('the page is missing');
});
