import { createAgentRunner, requireKnownCost } from '@tasuki/agent-runner';
import type { AgentSpec, RunAgent, WorkflowSettings } from '@tasuki/run-contracts';
import { withoutRepositoryVariables } from '@tasuki/repo-integration';
import type { Project } from '@tasuki/run-options';
import { chooseAgents } from '@tasuki/run-options/internal';

/** Who takes a run's calls. */
export interface AgentProvider {
  runAgent: RunAgent;
  /** The run's own agents, or the named one's. Throws if none is available. It is asked late: a run that is all cached needs none. */
  candidates(agent?: string): readonly AgentSpec[];
}

export function provideAgents(
  project: Project,
  settings: WorkflowSettings,
  ownAgent?: RunAgent,
): AgentProvider {
  if (ownAgent)
    return {
      runAgent: ownAgent,
      candidates: (name = settings.agent ?? 'custom') => [{ name, backend: 'command' }],
    };

  const { env, prices } = project;
  const requirePrice = settings.maxCostUsd !== undefined;
  let chosen: AgentSpec[] | undefined;
  const candidates = (agent?: string): AgentSpec[] =>
    agent === undefined ? (chosen ??= chooseAgents(project, settings)) : chooseAgents(project, { agent });
  if (settings.agent !== undefined) candidates();
  // A worker knows its own prices, and refuses for itself.
  if (requirePrice && !project.workers) requireKnownCost(candidates(), prices);
  return {
    runAgent: createAgentRunner({
      env: withoutRepositoryVariables(env),
      prices,
      requirePrice,
      waitOnLimit: settings.wait,
    }),
    candidates,
  };
}
