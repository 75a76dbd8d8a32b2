import { noUsage, type AgentResult, type RunAgent } from '@tasuki/run-contracts';
import { openProject, parseRunFlags } from '@tasuki/run-options';
import { listTaskRuns } from '@tasuki/run-store';
import { cleanEnvironment, tempRepository, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { Board, listStatuses, makeMove, runSchedule, statusOfUnlisted } from '../index.ts';

const ENDS: Record<string, AgentResult> = {
  reviewed: { status: 'answered', value: 'Done.' },
  crashed: { status: 'failed', kind: 'crashed', message: 'It crashed' },
  // It names no reset, and no run will try it again unasked.
  limited: {
    status: 'limited',
    provider: 'bot',
    message: 'No quota',
    limit: { kind: 'quota_exhausted', retryable: false },
  },
  stopped: { status: 'cancelled' },
  capped: { status: 'cancelled', cap: 'the run has cost $1' },
};

test('each task has a status beside its state, and a run alone gives the same word', async () => {
  const ids = [...Object.keys(ENDS), 'mine', 'finished', 'dropped', 'free'];
  const tasks = [...ids.map((id) => ({ id, prompt: id })), { id: 'later', prompt: 'later', needs: ['free'] }];
  const root = tempRepository({
    '.tasuki/config.yaml': 'agents: { bot: { command: x } }\nland: branch\n',
    '.tasuki/tasks.yaml': JSON.stringify({ tasks }),
  });
  const project = await openProject(root, cleanEnvironment());
  const board = await Board.open(project);
  const whileAtWork = new Set<string | undefined>();
  for (const [id, end] of Object.entries(ENDS)) {
    const runAgent: RunAgent = async ({ cwd }) => {
      whileAtWork.add(listStatuses(board).find((task) => task.id === id)?.status);
      writeFiles(cwd, { [id]: 'made\n' });
      return { ...end, agent: 'bot', usage: noUsage, launches: 1 };
    };
    await runSchedule(board, parseRunFlags({ task: id }, Date.now()), { runAgent });
  }
  const moves = [
    ['claim', 'finished'],
    ['complete', 'finished'],
    ['claim', 'mine'],
    ['cancel', 'dropped'],
  ] as const;
  for (const [type, taskId] of moves) await makeMove(board, { type, taskId, by: 'kim', msg: type });

  const fresh = await Board.open(project);
  expect([...whileAtWork]).toEqual(['running']);
  expect(listStatuses(fresh).map(({ id, state, status }) => `${id} ${state} ${status}`)).toEqual([
    'reviewed done in-review',
    'crashed blocked blocked',
    'limited blocked paused',
    'stopped doing interrupted',
    'capped doing paused',
    'mine doing claimed',
    'finished done landed',
    'dropped cancelled cancelled',
    'free todo ready',
    'later todo waiting',
  ]);
  const ofRuns = listTaskRuns(project.runsDir).map((run) => [run.taskId, statusOfUnlisted(fresh, run)]);
  expect(Object.fromEntries(ofRuns)).toEqual({
    reviewed: 'in-review',
    crashed: 'blocked',
    limited: 'paused',
    stopped: 'interrupted',
    capped: 'paused',
  });
});
