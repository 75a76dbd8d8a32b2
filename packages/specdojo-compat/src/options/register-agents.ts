import type { AgentStageRole, ExecDefaultsConfig, MemberRoster } from '../types/agents.ts';
import { refuse } from '@tasuki/run-contracts';
import { agentOfOwner } from '@tasuki/specdojo/internal';
import {
  actorCandidate,
  bestCandidate,
  namedCandidate,
  reworded,
  type AgentRunCandidate,
  type NamedCandidate,
} from './candidate.ts';
import type { RunOpts } from './flags.ts';

const NO_OWNER = ['', '-', '_TODO_'];

/** This may choose a pipeline's executor, which writes no result. The product gives it a reporter. */
export function resolveRegisterCommand(
  item: { id: string; owner: string },
  roster: MemberRoster | null,
  opts: Pick<RunOpts, 'by'>,
  execDefaults: ExecDefaultsConfig = {},
): { command: string; actor: string } {
  const owner = NO_OWNER.includes(item.owner.trim()) ? undefined : item.owner.trim();
  const name = opts.by || (owner && agentOfOwner(roster?.members ?? [], owner, execDefaults)?.nickname);
  const { command, actor } = name
    ? actorCandidate(roster, execDefaults, name)
    : reworded(
        `No agent found for register item ${item.id} (owner: ${item.owner || '-'}). Specify --by <nickname>.`,
        () => bestCandidate(roster, execDefaults, item.id, { mode: 'edit' }),
      );
  return { command, actor };
}

export function resolveRegisterPipelineCommand(
  roster: MemberRoster | null,
  { executorBy, reporterBy }: Pick<RunOpts, 'executorBy' | 'reporterBy'>,
  execDefaults: ExecDefaultsConfig = {},
): { executor: NamedCandidate; reporterCandidates: AgentRunCandidate[] } {
  if (!executorBy || !reporterBy)
    refuse('--register pipeline execution requires both --executor-by and --reporter-by.');
  const find = (stageRole: AgentStageRole, name: string): NamedCandidate =>
    namedCandidate(roster, execDefaults, { flag: `--${stageRole}-by`, name, stageRole });
  return { executor: find('executor', executorBy), reporterCandidates: [find('reporter', reporterBy)] };
}
