import type { Requirements } from '@tasuki/run-options';
import { hasCommand } from './agent-command.ts';
import type { ExecDefaults } from '../exec-defaults.ts';
import type { Member, StageRole } from './roster.ts';

export interface AgentCriteria extends Requirements {
  /** Absent for work that one agent does alone. */
  stageRole?: StageRole;
  mode?: string;
  busy?: ReadonlySet<string>;
  fullProviders?: ReadonlySet<string>;
}

const LAST_PRIORITY = 999;

/** The agents that fit, best first: idle, then by priority, then the least over-qualified. */
export function selectCandidates(
  members: readonly Member[],
  criteria: AgentCriteria,
  defaults: ExecDefaults,
): Member[] {
  const { capabilities = [], proficiency, stageRole, mode, busy, fullProviders } = criteria;
  const fits = (member: Member): boolean =>
    capabilities.every((capability) => member.capabilities?.includes(capability)) &&
    (proficiency === undefined || member.proficiency === proficiency) &&
    member.stage_role === stageRole &&
    (stageRole === 'reporter' || mode === undefined || (member.mode ?? mode) === mode);
  const load = ({ nickname, provider = '' }: Member): number =>
    fullProviders?.has(provider) ? 2 : Number(busy?.has(nickname) ?? false);
  const breadth = (member: Member): number => member.capabilities?.length ?? 0;
  return availableAgents(members, defaults)
    .filter(fits)
    .sort((a, b) => load(a) - load(b) || byPriority(a, b) || breadth(a) - breadth(b));
}

/** The agent that has the owner's name, or else the best editing agent that has that role. */
export function agentOfOwner(
  members: readonly Member[],
  owner: string,
  defaults: ExecDefaults,
): Member | undefined {
  const agents = availableAgents(members, defaults);
  return (
    agents.find(({ nickname }) => nickname === owner) ??
    agents.sort(byPriority).find(({ roles, mode = 'edit' }) => mode === 'edit' && roles?.includes(owner))
  );
}

function availableAgents(members: readonly Member[], defaults: ExecDefaults): Member[] {
  return members.filter(
    (member) => member.type === 'agent' && !member.disabled && hasCommand(member, defaults),
  );
}

function byPriority(a: Member, b: Member): number {
  return (a.priority ?? LAST_PRIORITY) - (b.priority ?? LAST_PRIORITY);
}
