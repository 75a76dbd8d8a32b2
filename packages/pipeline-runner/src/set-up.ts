import type { Furnishing } from '@tasuki/repo-integration/internal';
import type { Obstacle, TimedCommand } from '@tasuki/run-contracts';
import type { CheckEnd } from '@tasuki/run-contracts/internal';
import { runCommand, type CommandSite } from './commands.ts';
import { PROJECT } from './task-run.ts';

export function furnishingOf(site: CommandSite, repository: string): Furnishing {
  if (site.bare) return { copy: [] };
  const { worktree, products } = site.pipeline.settings;
  const product = products?.find(({ name }) => name === repository);
  const { copy, setup } = product ? { copy: [], setup: product.setup } : worktree;
  const logName = repository === PROJECT ? 'setup' : `setup-${repository}`;
  return { copy, setUp: setup && ((cwd) => runSetUp(site, setup, cwd, logName)) };
}

/** A set-up that fails on the work may well be the work's fault, and is then mended as a check is. */
export function setUpAsCheck({ pipeline }: CommandSite, { reason, detail = '' }: Obstacle): CheckEnd {
  const command = pipeline.settings.worktree.setup?.command ?? 'git submodule update';
  return { id: 'set-up', command, passed: false, summary: `failed: ${reason}`, durationMs: 0, log: detail };
}

async function runSetUp(
  site: CommandSite,
  setup: TimedCommand,
  cwd: string,
  logName: string,
): Promise<Obstacle | undefined> {
  const { passed, summary, output, logPath } = await runCommand(site, setup, cwd, logName);
  if (passed) return undefined;
  return {
    cause: 'setup',
    reason: `the set-up command ${summary}`,
    hint: `Read ${logPath}, mend the cause and resume.`,
    detail: output,
  };
}
