import type { BuiltInLander } from '../built-in-lander.ts';
import { pullRequestsOf } from './open.ts';
import { findRemote } from './git/find-remote.ts';

/**
 * Passes once the work is on an open pull request, so that a task in review holds nothing. What happens there
 * starts a new run from the pull request's head. Another clone then needs only what the forge has.
 */
export const pullRequestLander: BuiltInLander = {
  id: 'pr',
  findTarget: async (site) => (await findRemote(site)).targetRef,
  fetchTarget: async (pipeline) => (await pullRequestsOf(pipeline)).refresh(),
  begin: async (attempt) => (await import('./begin.ts')).begin(attempt),
  advance: async (_change, _saved, attempt) => (await import('./publish.ts')).publish(attempt),
};
