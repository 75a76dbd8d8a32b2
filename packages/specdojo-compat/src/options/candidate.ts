import { isTasukiError, TasukiError, type AgentSpec } from '@tasuki/run-contracts';
import type { AgentProvider, AgentStageRole, ExecDefaultsConfig, MemberRoster } from '../types/agents.ts';
import { RosterSelector, type AgentCriteria } from '@tasuki/specdojo/internal';

// The product's choice of agents, in the shape that the old API returns.

export type AgentRunCandidate = { command: string; actor?: string; provider?: AgentProvider };
export type NamedCandidate = AgentRunCandidate & { actor: string };

export function namedCandidate(
  roster: MemberRoster | null,
  defaults: ExecDefaultsConfig,
  { flag, name, stageRole }: { flag: string; name: string; stageRole?: AgentStageRole },
): NamedCandidate {
  return firstOf(new RosterSelector(roster ?? undefined, defaults).named(flag, name, stageRole));
}

/** As `namedCandidate`, with the refusals that in-place runs had. */
export function actorCandidate(
  roster: MemberRoster | null,
  defaults: ExecDefaultsConfig,
  name: string,
  stageRole?: AgentStageRole,
): NamedCandidate {
  const member = roster?.members.find(({ nickname }) => nickname === name);
  const message =
    member && stageRole && member.stage_role !== stageRole
      ? `Agent must have stage_role: ${stageRole} for this pipeline stage: ${name}`
      : `Agent command not found for actor: ${name}`;
  return reworded(message, () => namedCandidate(roster, defaults, { flag: '--by', name, stageRole }));
}

export function bestCandidate(
  roster: MemberRoster | null,
  defaults: ExecDefaultsConfig,
  taskId: string,
  criteria: AgentCriteria,
): NamedCandidate {
  return firstOf(new RosterSelector(roster ?? undefined, defaults).select(taskId, criteria));
}

/** A fault in a command template keeps its own words. */
export function reworded(message: string, find: () => NamedCandidate): NamedCandidate {
  try {
    return find();
  } catch (cause) {
    if (!isTasukiError(cause) || cause.code !== 'no_agent') throw cause;
    throw new TasukiError('no_agent', message, { cause });
  }
}

function firstOf([agent]: readonly AgentSpec[]): NamedCandidate {
  if (agent?.command === undefined) throw new Error('The roster gave an agent with no command');
  const provider = agent.provider as AgentProvider | undefined;
  return { command: agent.command, actor: agent.name, ...(provider && { provider }) };
}
