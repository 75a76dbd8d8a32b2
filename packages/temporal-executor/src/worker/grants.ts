import { capabilitiesOf } from '@tasuki/agent-runner';
import {
  TasukiError,
  type AgentOrder,
  type AgentSpec,
  type Check,
  type Permission,
} from '@tasuki/run-contracts';
import { chooseAgents, permissionsFor, type Project } from '@tasuki/run-options';
import type { WorkerJob } from '../protocol.ts';

// A job only names things. What a name starts, and what that may do, is for this machine's own config to say.

export interface WorkerPolicy {
  project: Project;
  /** Those of the project's scheduled and one-off tasks. */
  checks: readonly Check[];
  /** Beyond what the config gives each agent. */
  allow: readonly Permission[];
}

export interface Grant {
  agent: AgentSpec;
  allow: Permission[];
  /** What was asked for and not given. */
  withheld: Permission[];
}

export function grantAgent(
  policy: WorkerPolicy,
  order: AgentOrder,
  job: Pick<WorkerJob, 'taskId' | 'shared'>,
): Grant {
  const { agent, permitted } = findAgent(policy, order.agent.name);
  // A task's agent may always edit its own worktree.
  const isGiven = (permission: Permission): boolean =>
    permitted.includes(permission) || (permission === 'edit' && job.taskId !== undefined);
  // A program does what it does, and to declare it is to allow that.
  const withheld = capabilitiesOf(agent).enforcesPermissions
    ? order.allow.filter((permission) => !isGiven(permission))
    : [];
  if (withheld.includes('edit') && !job.shared) {
    throw new TasukiError('no_worker', `the agent "${agent.name}" may not edit here`, {
      hint: 'Allow it in that worker’s config, or start the worker with --allow edit.',
    });
  }
  return {
    agent: { ...agent, model: order.agent.model ?? agent.model, effort: order.agent.effort ?? agent.effort },
    allow: order.allow.filter(isGiven),
    withheld,
  };
}

export function requireKnownChecks({ checks: own, allow }: WorkerPolicy, checks: readonly Check[]): void {
  const unknown = checks.find(({ command }) => !own.some((check) => check.command === command));
  if (!unknown || allow.includes('shell')) return;
  throw new TasukiError(
    'no_worker',
    `the check ${JSON.stringify(unknown.command)} is not in this worker’s config`,
    {
      hint: 'Bring its config up to date and restart it, or start it with --allow shell to let it run any check.',
    },
  );
}

function findAgent(
  { project, allow }: WorkerPolicy,
  name: string | undefined,
): { agent: AgentSpec; permitted: readonly Permission[] } {
  const member = project.agentSelector.agents?.().find((agent) => agent.name === name);
  if (member) return { agent: member, permitted: allow };
  const [agent] = chooseAgents(project, { agent: name });
  return { agent, permitted: permissionsFor(project, agent.name, allow) };
}
