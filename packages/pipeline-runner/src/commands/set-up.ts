import type { WorktreeSetUp } from '@tasuki/repo-integration';
import type { BlockReason, CheckEnd, TimedCommand } from '@tasuki/run-contracts';
import { PROJECT } from '../workspaces/names.ts';
import { runProjectCommand, type CommandSite } from './command-site.ts';

export function setUpOf(site: CommandSite, repository: string): WorktreeSetUp {
  const { worktree, products } = site.pipeline.settings;
  const extra = products?.find(({ name }) => name === repository);
  const { copy, setup, inputs } = extra ? { copy: [], setup: extra.setup, inputs: undefined } : worktree;
  const logName = repository === PROJECT ? 'setup' : `setup-${repository}`;
  return {
    copy,
    inputs,
    command: setup?.command,
    run: setup && ((cwd, recordDir) => runSetUp({ ...site, recordDir }, setup, cwd, logName)),
  };
}

/** A set-up that fails on the work may well be the work's fault, and is then mended as a check is. */
export function setUpAsCheck({ pipeline }: CommandSite, { reason, detail = '' }: BlockReason): CheckEnd {
  const command = pipeline.settings.worktree.setup?.command ?? 'git submodule update';
  return { id: 'set-up', command, passed: false, summary: `failed: ${reason}`, durationMs: 0, log: detail };
}

async function runSetUp(
  site: CommandSite,
  setup: TimedCommand,
  cwd: string,
  logName: string,
): Promise<BlockReason | undefined> {
  const { passed, summary, output, logPath } = await runProjectCommand(site, setup, {
    purpose: 'setup',
    cwd,
    logName,
  });
  if (passed) return undefined;
  return {
    cause: 'setup',
    reason: `the set-up command ${summary}`,
    hint: `Read ${logPath}, mend the cause and resume.`,
    detail: output,
  };
}
