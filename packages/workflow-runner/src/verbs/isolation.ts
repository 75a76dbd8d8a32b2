import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT, setUpOf, takeSlot, withProgramFound } from '@tasuki/pipeline-runner/internal';
import { environmentOutside } from '@tasuki/pipeline-runner/supervisor';
import {
  findCheckout,
  isAnothers,
  openScratchWorktree,
  ownPlace,
  type Folder,
} from '@tasuki/repo-integration';
import type { AgentCall, AgentSpec, CommandRunner } from '@tasuki/run-contracts';
import { secretMask } from '@tasuki/run-system';
import type { CallContext } from '../attempt/run-context.ts';

/** Where an agent call works. */
export interface CallPlace {
  cwd: string;
  /** Present if the call has a folder of its own. */
  own?: { folder: Folder; env: AgentCall['env']; equip(agent: AgentSpec): AgentSpec };
}

/** Gives a call a folder that is made and set up as a task's is. One that the call has changed stays after `close`. */
export async function openIsolation(
  id: number,
  { project, folder: run, supervisor, remote, worktrees, record, emit, signal }: CallContext,
): Promise<CallPlace & { close(): Promise<void> }> {
  const { pipeline: settings, runsDir, cwd, env } = project;
  const { checkout } = await findCheckout(cwd, env);
  const name = `${run.runId}-${id}`;
  const earlier = worktrees.get(id);
  const place =
    earlier && existsSync(earlier.path) && !isAnothers(checkout, earlier.path)
      ? earlier
      : { path: ownPlace(checkout, join(settings.worktree.baseDir, name)), branch: `worktree-${name}` };
  record({ type: 'worktree', id, ...place });

  const slot = await takeSlot(runsDir, name);
  const variables = { ...environmentOutside(checkout.env, [checkout.cwd]), TASUKI_SLOT: String(slot.number) };
  const commands: CommandRunner = {
    start: (command) => supervisor.commands.start({ ...command, env: { ...command.env, ...variables } }),
  };
  const site = {
    pipeline: { settings, runsDir, checkout, commands, variables, mask: secretMask(env), emit },
    recordDir: run.processes,
    signal,
    logPathOf: (log: string) => run.logOf(id).replace(/(\.log)?$/, `-${log}.log`),
  };
  try {
    const worktree = await openScratchWorktree({
      ...place,
      cwd,
      env,
      kind: 'agent',
      // A worker sets up its own.
      setUp: remote ? undefined : { ...setUpOf(site, PROJECT), worktreeInclude: true },
      asideDir: join(run.path, 'aside', String(id)),
      recordDir: run.processes,
      onNotice: (message) => emit({ type: 'notice', message }),
      commands,
      signal,
    });
    const equip = (agent: AgentSpec): AgentSpec => withProgramFound(agent, env, variables);
    return {
      cwd: worktree.cwd,
      own: remote
        ? { folder: worktree.folder, env: undefined, equip: (agent) => agent }
        : { folder: worktree.folder, env: variables, equip },
      close: async () => {
        // A folder that stays is named in the report, and the answer matters more.
        await worktree.removeIfUntouched().catch(() => false);
        slot.release();
      },
    };
  } catch (error) {
    slot.release();
    throw error;
  }
}
