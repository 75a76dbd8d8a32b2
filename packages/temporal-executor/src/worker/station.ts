import { hostname } from 'node:os';
import { createLauncher, type Launcher } from '@tasuki/agent-runner';
import { findCheckout, GitRemote, type Checkout } from '@tasuki/repo-integration';
import type { WorkerOptions } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/operations';
import { secretMask, type SecretMask } from '@tasuki/run-system';
import type { Authority } from './grants.ts';

/** What the attempts of one worker share. */
export interface Station extends Authority {
  name: string;
  repo: Checkout;
  remote: GitRemote;
  launch: Launcher;
  mask: SecretMask;
  tell: (message: string) => void;
}

/** Reads the clone's config, once: what an agent does to the clone later changes no permission. */
export async function openStation(options: WorkerOptions): Promise<Station> {
  const { cwd, env, placement, allow = [], project: id, execDefaults, onEvent } = options;
  // Whoever holds these can send jobs to every worker, so no agent and no check gets them.
  const ownEnv = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('TEMPORAL_')));
  const project = await openProject(cwd, ownEnv, { project: id, execDefaults });
  const { checkout: repo } = await findCheckout(project.checkout, project.env);
  const remote = new GitRemote(repo, placement.remote);
  await remote.requirePushAccess();
  const mask = secretMask({ ...project.env, ...env });
  return {
    name: `${hostname()}:${process.pid}`,
    project,
    allow,
    repo,
    remote,
    launch: createLauncher({ env: repo.env, prices: project.prices }),
    mask,
    tell: (message) => onEvent?.({ type: 'notice', message: mask(message) }),
  };
}
