import { describeProblem, isTasukiError, toProblem, type ErrorCode } from '@tasuki/run-contracts';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { parseAction, perform } from './actions.ts';
import { readOverview } from './overview.ts';
import type { Site } from './site.ts';
import { readTaskDetail, readTaskDiff, readTaskLog } from './task-detail.ts';
import { readResult } from './workflow-state.ts';

const MAX_ACTION_BYTES = 1024 * 1024;
const STATUS_OF: Partial<Record<ErrorCode, ContentfulStatusCode>> = { not_found: 404, busy: 409 };

export function api(site: Site): Hono {
  const overview = site.readings.of(() => readOverview(site));
  const small = bodyLimit({
    maxSize: MAX_ACTION_BYTES,
    onError: (c) => c.json({ message: 'An answer may be at most 1 MiB.' }, 413),
  });
  return new Hono()
    .get('/overview', async (c) => c.json(await overview()))
    .get('/runs/:id', async (c) => c.json(await site.follow(c.req.param('id')).update(c.req.query('after'))))
    .get('/runs/:id/result', (c) => c.json(readResult(site, c.req.param('id'))))
    .get('/runs/:id/calls/:call{[0-9]+}', (c) =>
      c.json(site.follow(c.req.param('id')).textsOf(Number(c.req.param('call')))),
    )
    .get('/tasks', async (c) => c.json((await site.tasks()).rows))
    .get('/tasks/:id', async (c) => c.json(await readTaskDetail(site, c.req.param('id'))))
    .get('/tasks/:id/diffs/:repository', async (c) =>
      c.json(await readTaskDiff(site, c.req.param('id'), c.req.param('repository'))),
    )
    .get('/tasks/:id/logs/:name', (c) => c.json(readTaskLog(site, c.req.param('id'), c.req.param('name'))))
    .get('/register', async (c) => c.json(await site.register()))
    .post('/actions', small, async (c) =>
      c.json(await perform(site, parseAction(await c.req.text())).finally(() => site.readings.forget())),
    )
    .onError((error, c) => {
      const problem = toProblem(error);
      const status = isTasukiError(error) ? (STATUS_OF[error.code] ?? 422) : 500;
      return c.json({ message: describeProblem(problem), hint: problem.hint }, status);
    });
}
