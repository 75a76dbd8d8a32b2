import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { modelMock, tempFolder } from '@tasuki/test-kit';
import { expect, onTestFinished, test } from 'vitest';
import { harness } from '../../test/harness.ts';

/** Stands before the mock, and passes on only the first `cut.at` bytes of the next reply. */
async function cuttingProxy() {
  const mock = await modelMock();
  const cut = { at: Infinity, abruptly: false, wholeLength: 0 };
  const server = createServer((request, response) => {
    void text(request).then(async (body) => {
      const reply = await (await fetch(`${mock.url}/v1/messages`, { method: 'POST', body })).text();
      const { at, abruptly } = cut;
      Object.assign(cut, { at: Infinity, abruptly: false, wholeLength: reply.length });
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.write(reply.slice(0, at), () => (abruptly ? response.destroy() : response.end()));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { cut, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test('a model’s stream that is cut anywhere never gives part of an answer', async () => {
  const { cut, url } = await cuttingProxy();
  const { run } = await harness({ env: { ANTHROPIC_BASE_URL: url } });
  const whole = { status: 'answered', value: 'echo:the whole answer' };
  expect(await run('the whole answer')).toMatchObject(whole);

  for (let at = 0; at < cut.wholeLength; at += 17) {
    Object.assign(cut, { at, abruptly: at % 2 === 1 });
    expect(await run('the whole answer'), `cut at byte ${at}`).toMatchObject(whole);
  }
});

const STREAMS = {
  claude: [
    { type: 'assistant', message: { id: 'm', content: [{ text: 'Half' }], usage: { output_tokens: 3 } } },
    { type: 'result', subtype: 'success', is_error: false, result: 'Whole' },
  ],
  codex: [
    { type: 'item.completed', item: { type: 'agent_message', text: 'Half' } },
    { type: 'item.completed', item: { type: 'agent_message', text: 'Whole' } },
    { type: 'turn.completed', usage: { output_tokens: 3 } },
  ],
};

test.for(['claude', 'codex'] as const)(
  '%s’s stream that is cut fails the call, even after exit 0',
  async (backend) => {
    const stream = STREAMS[backend].map((event) => `${JSON.stringify(event)}\n`).join('');
    const side = tempFolder({ stream, program: '#!/bin/sh\nhead -c "$CUT" "$(dirname "$0")/stream"\n' });
    const { run } = await harness();
    const cutAt = (at: number) =>
      run('a', {
        candidates: [{ name: backend, backend, command: join(side, 'program') }],
        env: { CUT: String(at) },
      });

    expect(await cutAt(stream.length)).toMatchObject({ status: 'answered', value: 'Whole' });
    for (const at of [0, 30, stream.indexOf('\n') + 1, stream.length - 9]) {
      expect(await cutAt(at)).toMatchObject({
        status: 'failed',
        kind: 'crashed',
        message: `${backend} exited with code 0 before its output was complete`,
      });
    }
  },
);
