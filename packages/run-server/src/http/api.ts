import { describeProblem, isTasukiError, toProblem, type ErrorCode } from '@tasuki/run-contracts';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { parseAction, perform } from '../actions/perform.ts';
import { readOverview } from '../views/overview.ts';
import type { ServedProject } from '../served-project.ts';
import { readDiff, readTaskDetail, readTaskLog } from '../views/task-detail.ts';
import { rowOfNode } from '../views/task-rows.ts';
import { readResult } from '../views/workflow-state.ts';

const MAX_ACTION_BYTES = 1024 * 1024;
const STATUS_OF: Partial<Record<ErrorCode, ContentfulStatusCode>> = { not_found: 404, busy: 409 };

export function api(served: ServedProject): Hono {
  const overview = served.readings.of(() => readOverview(served));
  const small = bodyLimit({
    maxSize: MAX_ACTION_BYTES,
    onError: (c) => c.json({ message: 'An answer may be at most 1 MiB.' }, 413),
  });
  return new Hono()
    .get('/overview', async (c) => c.json(await overview()))
    .get('/runs/:id', async (c) =>
      c.json(await served.follow(c.req.param('id')).update(c.req.query('after'))),
    )
    .get('/runs/:id/result', (c) => c.json(readResult(served.place, c.req.param('id'))))
    .get('/runs/:id/calls/:call{[0-9]+}', (c) =>
      c.json(served.follow(c.req.param('id')).textsOf(Number(c.req.param('call')))),
    )
    .get('/tasks', async (c) => c.json((await served.graph()).map(rowOfNode)))
    .get('/tasks/:id', async (c) => c.json(await readTaskDetail(served, c.req.param('id'))))
    .get('/tasks/:id/diffs/:repository', async (c) =>
      c.json(await readDiff(served, c.req.param('id'), c.req.param('repository'))),
    )
    .get('/tasks/:id/logs/:name', async (c) =>
      c.json(await readTaskLog(served, c.req.param('id'), c.req.param('name'))),
    )
    .get('/register', async (c) => c.json(await served.register()))
    .post('/actions', small, async (c) =>
      c.json(await perform(served, parseAction(await c.req.text())).finally(() => served.readings.forget())),
    )
    .onError((error, c) => {
      const problem = toProblem(error);
      const status = isTasukiError(error) ? (STATUS_OF[error.code] ?? 422) : 500;
      return c.json({ message: describeProblem(problem), hint: problem.hint }, status);
    });
}
