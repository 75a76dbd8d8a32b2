import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TaskFolder, taskKey } from '@tasuki/run-store';
import {
  cleanEnvironment,
  git,
  runCli,
  specDojoProject,
  tempFolder,
  tempRepository,
  writeFiles,
} from '@tasuki/test-kit';
import { expect } from 'vitest';
import { addPointsInsideGit, crashPoint, leftovers, sweepCrashPoints } from './harness.ts';

const TASK = 'T-WEB-faq-010';
const ACCOUNT = { target_coverage: [{ target: 'shop:faq', status: 'changed', path: 'docs/faq.md' }] };
const AGENT = `echo half >"$SPECDOJO_REPO_API/api.txt"
${crashPoint('the agent')}
echo good >"$SPECDOJO_REPO_API/api.txt"
echo '<specdojo_executor_evidence>${JSON.stringify(ACCOUNT)}</specdojo_executor_evidence>'`;

sweepCrashPoints('a SpecDojo task in two repositories survives a kill at any point', () => {
  const api = tempRepository({ 'api.txt': 'old\n', 'notes.txt': 'notes\n' });
  const worktrees = tempFolder();
  const repository = specDojoProject({
    agent: AGENT,
    phase: { agent_pipeline: { stages: [{ stage_role: 'executor' }, { stage_role: 'reporter' }] } },
    project: { repos: [{ name: 'api', path: api }], run: { worktree_base: worktrees } },
    files: { 'notes.txt': 'notes\n' },
  });
  for (const top of [api, repository]) {
    writeFiles(top, { 'notes.txt': 'my unsaved notes\n' });
    addPointsInsideGit(top);
  }
  const log = join(tempFolder(), 'log');
  const env = cleanEnvironment({ AGENT_LOG: log });
  const args = ['exec', 'run', '--auto'];

  const recover = async () => {
    const { stages } = new TaskFolder(join(repository, '.tasuki/runs'), taskKey(TASK)).readCheckpoint() ?? {};
    const paidFor = [stages?.executor, stages?.reporter].flatMap((stage) =>
      stage?.status === 'succeeded' ? `${stage.actor} ${TASK}` : [],
    );
    const result = await runCli(args, { cwd: repository, env: { ...env, AGENT_LOG: `${log}.again` } });
    expect(result.code, result.stdout + result.stderr).toBe(0);

    const ranAgain = existsSync(`${log}.again`) ? readFileSync(`${log}.again`, 'utf8').split('\n') : [];
    expect(ranAgain.filter((run) => paidFor.includes(run))).toEqual([]);
    for (const top of [api, repository]) {
      expect(git(top, 'rev-list', '--count', '--merges', 'main')).toBe('1');
      expect([git(top, 'status', '--porcelain'), leftovers(top)]).toEqual([' M notes.txt', []]);
    }
    expect([
      git(api, 'show', 'main:api.txt'),
      readdirSync(worktrees).filter((name) => !name.startsWith('_warm-')),
    ]).toEqual(['good', []]);
    expect(git(repository, 'show', 'main:docs/faq.md')).toContain('Written by maker');
    expect(git(repository, 'show', `main:execution/exec/results/${TASK}-result.md`)).toContain(
      'status: complete',
    );
    const events = readdirSync(join(repository, 'execution/exec/events'));
    expect(events.filter((name) => name.includes('_complete_'))).toHaveLength(1);
  };
  return { repository, env, args, recover };
});
