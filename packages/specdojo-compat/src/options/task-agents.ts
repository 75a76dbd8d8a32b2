import type { AgentPipeline, ReadyTaskView } from '../types/tasks.ts';
import type {
  AgentProvider,
  AgentStageRole,
  ExecDefaultsConfig,
  MemberRoster,
  Proficiency,
  ProjectMember,
} from '../types/agents.ts';
import { refuse } from '@tasuki/run-contracts';
import { selectCandidates as selectMembers } from '@tasuki/specdojo/internal';
import { actorCandidate, bestCandidate } from './candidate.ts';
import type { RunOpts } from './flags.ts';

export type ResolvedRequirements = {
  capabilities: string[];
  proficiency?: Proficiency;
  stage_role?: AgentStageRole;
};

export function selectCandidates(
  { capabilities, proficiency, stage_role: stageRole }: ResolvedRequirements,
  roster: MemberRoster | null,
  taskMode?: string,
  busyActors?: ReadonlySet<string>,
  execDefaults: ExecDefaultsConfig = {},
): ProjectMember[] {
  const criteria = { capabilities, proficiency, stageRole, mode: taskMode, busy: busyActors };
  return selectMembers(roster?.members ?? [], criteria, execDefaults) as ProjectMember[];
}

export function executorRequirements(task: ReadyTaskView): ResolvedRequirements | undefined {
  return requirementsOf(task.agent_pipeline?.stages[0], 'executor');
}

export function reporterRequirements(task: ReadyTaskView): ResolvedRequirements | undefined {
  return requirementsOf(task.agent_pipeline?.stages[1], 'reporter');
}

export function resolveInPlaceCommand(
  task: ReadyTaskView | null,
  roster: MemberRoster | null,
  opts: RunOpts,
  execDefaults: ExecDefaultsConfig = {},
): { command: string; actor: string; provider?: AgentProvider } {
  const stageRole = task?.agent_pipeline && 'executor';
  if (!stageRole && (opts.executorBy || opts.reporterBy))
    refuse('--executor-by / --reporter-by require an agent_pipeline task.');
  const pinned = typeof task?.agent === 'string' ? task.agent : task?.agent?.executor;
  const name = opts.executorBy || opts.by || pinned;
  if (name) return actorCandidate(roster, execDefaults, name, stageRole);
  if (task?.execution === 'human')
    refuse(`Task requires human execution. Use --by <nickname> to override: ${task.id}`);

  const { capabilities, proficiency } = (task && executorRequirements(task)) ?? task ?? {};
  const criteria = { capabilities, proficiency, stageRole, mode: task?.mode ?? 'edit' } as const;
  return bestCandidate(roster, execDefaults, task?.id ?? 'The plan', criteria);
}

/** The product gives a pipeline's executor a reporter where this refuses. */
export function resolveInPlaceAgentPipeline(
  task: ReadyTaskView | null,
  roster: MemberRoster | null,
  opts: Pick<RunOpts, 'by' | 'executorBy' | 'reporterBy'>,
  source: 'plan' | 'deliverable',
): AgentPipeline | undefined {
  if (task?.agent_pipeline) return task.agent_pipeline;
  if (opts.executorBy || opts.reporterBy) {
    if (opts.by) refuse('--by cannot be combined with --executor-by / --reporter-by.');
    if (!task)
      refuse(
        `--${source} pipeline execution requires a plan with task_id in its frontmatter so that its result can be written.`,
      );
    return { stages: [{ stage_role: 'executor' }, { stage_role: 'reporter' }] };
  }
  const role = roster?.members.find(({ nickname }) => nickname === opts.by)?.stage_role;
  if (role)
    refuse(
      `--by ${opts.by} is a pipeline ${role} agent (stage_role: ${role}) and cannot work alone. Use --executor-by and --reporter-by.`,
    );
  return undefined;
}

function requirementsOf(
  stage: AgentPipeline['stages'][number] | undefined,
  role: AgentStageRole,
): ResolvedRequirements | undefined {
  if (stage?.stage_role !== role) return undefined;
  return { capabilities: stage.capabilities ?? [], proficiency: stage.proficiency, stage_role: role };
}
