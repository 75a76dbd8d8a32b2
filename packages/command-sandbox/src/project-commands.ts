import type { CommandRunner, EventListener, PipelineSettings } from '@tasuki/run-contracts';
import { sandboxCommands } from './sandbox-commands.ts';

export interface SandboxedProject {
  checkout: string;
  runsDir: string;
  env: NodeJS.ProcessEnv;
  pipeline: Pick<PipelineSettings, 'sandbox' | 'worktree' | 'products'>;
}

/** The runner that a project's config asks for, around `commands`. One that has a sandbox already is given back. */
export function projectCommands(
  { checkout, runsDir, env, pipeline: { sandbox, worktree, products = [] } }: SandboxedProject,
  { commands, onEvent }: { commands?: CommandRunner; onEvent?: EventListener } = {},
): CommandRunner {
  return sandboxCommands({
    checkout,
    readOnly: [runsDir, worktree.baseDir, ...products.map(({ path }) => path)],
    settings: sandbox,
    env,
    commands,
    onNotice: (message) => onEvent?.({ type: 'notice', message }),
  });
}
