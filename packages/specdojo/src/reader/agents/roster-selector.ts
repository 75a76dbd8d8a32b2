import { isTasukiError, TasukiError, type AgentSpec } from '@tasuki/run-contracts';
import {
  suggest,
  type AgentNeeds,
  type AgentPicks,
  type AgentSelector,
  type TaskAgents,
} from '@tasuki/run-options';
import { agentSpecOf } from './agent-command.ts';
import { agentOfOwner, selectCandidates, type AgentCriteria } from './candidates.ts';
import type { ExecDefaults } from '../exec-defaults.ts';
import type { Member, Roster, StageRole } from './roster.ts';

type Stages = Exclude<AgentNeeds['stages'], 'optional'>;

/** Chooses among a roster's members: by name, by owner, or by what the work requires. */
export class RosterSelector implements AgentSelector {
  readonly providerLimits: AgentSelector['providerLimits'];
  readonly actors: AgentSelector['actors'];
  readonly #members: readonly Member[];
  readonly #defaults: ExecDefaults;

  constructor(roster: Roster | undefined, defaults: ExecDefaults) {
    this.#members = roster?.members ?? [];
    this.#defaults = defaults;
    this.providerLimits = new Map(
      Object.entries(defaults.providers ?? {}).flatMap(([name, provider]) =>
        provider?.max_concurrency ? [[name, provider.max_concurrency]] : [],
      ),
    );
    this.actors =
      roster &&
      new Map(
        roster.members.map(({ nickname, type, roles = [] }) => [
          nickname,
          { human: type === 'human', roles },
        ]),
      );
  }

  agents(): AgentSpec[] {
    const enabled = this.#members.filter(({ type, disabled }) => type === 'agent' && !disabled);
    return enabled.flatMap((member) => agentSpecOf(member, this.#defaults) ?? []);
  }

  assign(needs: AgentNeeds, picks: AgentPicks): TaskAgents {
    const { id, mode, pinned, owner = '' } = needs;
    const { busy, fullProviders, byMode } = picks;
    const [flag, name] = Object.entries({
      [picks.staged ? '--executor-by' : '--by']: picks.executor,
      pinned: pinned?.executor,
      [`--${mode}-by`]: byMode?.[mode],
      owner: agentOfOwner(this.#members, owner, this.#defaults)?.nickname,
    }).find(([, value]) => value !== undefined) ?? [''];

    const stages = this.#stagesFor(needs, picks, name);
    const stageRole = stages && 'executor';
    const { capabilities, proficiency } = stages?.executor ?? needs;
    const executors =
      name === undefined
        ? this.select(id, { capabilities, proficiency, stageRole, mode, busy, fullProviders })
        : this.named(flag, name, stageRole);

    const reporter = picks.reporter ?? pinned?.reporter;
    if (!stages) return { executors, reporters: [], allow: ['edit'] };
    const reporters =
      reporter === undefined
        ? this.select(id, { ...stages.reporter, stageRole: 'reporter', busy })
        : this.reporters(reporter);
    return { executors, reporters, allow: ['edit'] };
  }

  reporters(name: string): AgentSpec[] {
    return this.named('--reporter-by', name, 'reporter');
  }

  #stagesFor(needs: AgentNeeds, picks: AgentPicks, executor: string | undefined): Stages {
    if (needs.stages !== 'optional') {
      if (needs.stages || !picks.staged) return needs.stages;
      throw new TasukiError('invalid_input', '--executor-by / --reporter-by require an agent_pipeline task.');
    }
    // A pipeline's executor never writes a result, so it is given a reporter.
    const worksAlone =
      executor === undefined
        ? selectCandidates(this.#members, needs, this.#defaults).length > 0 ||
          !this.#members.some((member) => member.stage_role === 'executor')
        : this.#members.find(({ nickname }) => nickname === executor)?.stage_role !== 'executor';
    const bothPinned = needs.pinned?.reporter !== undefined && picks.executor === undefined;
    return picks.staged || bothPinned || !worksAlone ? { executor: needs, reporter: {} } : undefined;
  }

  named(flag: string, name: string, stageRole: StageRole | undefined): AgentSpec[] {
    const member = this.#members.find(({ nickname }) => nickname === name);
    if (member && stageRole && member.stage_role !== stageRole)
      noAgent(`${flag} agent must have stage_role: ${stageRole} for this pipeline stage: ${name}`);
    const spec = member && agentSpecOf(member, this.#defaults);
    if (spec) return [spec];
    const agents = this.#members.filter(({ type }) => type === 'agent').map(({ nickname }) => nickname);
    return noAgent(
      `${flag} agent nickname not found in agent-members.yaml (or has no resolvable command): ${name}`,
      member ? 'Give it a command, or its provider a command_template.' : suggest(name, agents),
    );
  }

  /** A candidate whose template is broken is passed over, and named if no other is left. */
  select(id: string, criteria: AgentCriteria): AgentSpec[] {
    let fault: TasukiError | undefined;
    const specs = selectCandidates(this.#members, criteria, this.#defaults).flatMap((member) => {
      try {
        return agentSpecOf(member, this.#defaults) ?? [];
      } catch (error) {
        if (!isTasukiError(error)) throw error;
        fault ??= error;
        return [];
      }
    });
    if (specs.length > 0) return specs;
    return noAgent(
      fault?.message ?? 'No agent found. Specify --by <nickname>.',
      `${id} needs an enabled agent with ${describeCriteria(criteria)}.`,
    );
  }
}

function describeCriteria({ mode, stageRole, proficiency, capabilities = [] }: AgentCriteria): string {
  const traits = { mode, stage_role: stageRole ?? 'none', proficiency, capabilities: capabilities.join(' ') };
  return Object.entries(traits)
    .flatMap(([trait, value]) => (value ? `${trait}: ${value}` : []))
    .join(', ');
}

function noAgent(message: string, hint?: string): never {
  throw new TasukiError('no_agent', message, { hint });
}
