import { createAgentRunner, requireKnownCost, type RunAgent } from '@tasuki/agent-runner';
import type { AgentSpec, WorkflowSettings } from '@tasuki/run-contracts';
import { chooseAgents, type Project } from '@tasuki/run-options';

/** Who takes a run's calls. */
export interface Crew {
  runAgent: RunAgent;
  /** Throws if no agent is available. It is asked late: a run that is all cached needs none. */
  candidates(): readonly AgentSpec[];
}

export function assembleCrew(project: Project, settings: WorkflowSettings, ownAgent?: RunAgent): Crew {
  if (ownAgent)
    return {
      runAgent: ownAgent,
      candidates: () => [{ name: settings.agent ?? 'custom', backend: 'command' }],
    };

  const { env, prices } = project;
  const requirePrice = settings.maxCostUsd !== undefined;
  let chosen: AgentSpec[] | undefined;
  const candidates = (): AgentSpec[] => (chosen ??= chooseAgents(project, settings));
  if (settings.agent !== undefined) candidates();
  if (requirePrice) requireKnownCost(candidates(), prices);
  return {
    runAgent: createAgentRunner({ env, prices, requirePrice, waitOnLimit: settings.wait }),
    candidates,
  };
}
