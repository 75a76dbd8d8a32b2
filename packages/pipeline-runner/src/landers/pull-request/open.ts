import { TasukiError, type ForgeSettings, type TaskSettings } from '@tasuki/run-contracts';
import type { PullRequests, SessionOptions } from './pull-requests.ts';

interface Site {
  checkout: { cwd: string; env: NodeJS.ProcessEnv };
  runsDir: string;
  settings: TaskSettings;
}

const sessions = new WeakMap<ForgeSettings, Promise<PullRequests>>();

/** One session for each opening of a project, so that a run and its tasks share what they have asked of the forge. */
export function pullRequestsOf(site: Site, signal?: AbortSignal): Promise<PullRequests> {
  const key = forgeSettingsOf(site);
  const session = sessions.get(key) ?? openPullRequests(site, { signal });
  sessions.set(key, session);
  session.catch(() => sessions.delete(key));
  return session;
}

export async function openPullRequests(
  site: Site,
  options: Pick<SessionOptions, 'use' | 'signal'>,
): Promise<PullRequests> {
  const { checkout, runsDir, settings } = site;
  const { PullRequests } = await import('./pull-requests.ts');
  return PullRequests.open({
    ...options,
    checkout,
    runsDir,
    settings: forgeSettingsOf(site),
    repairs: settings.repairs,
  });
}

function forgeSettingsOf({ settings }: Site): ForgeSettings {
  if (settings.forge) return settings.forge;
  throw new TasukiError('invalid_config', 'this needs a project whose tasks land as pull requests', {
    hint: 'Set "land: pr" in .tasuki/config.yaml.',
  });
}
