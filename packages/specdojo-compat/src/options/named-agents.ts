import { isTasukiError } from '@tasuki/run-contracts';
import type { AgentStageRole, ExecDefaultsConfig, MemberRoster } from '../types/agents.ts';
import type { TaskMode } from '../types/tasks.ts';
import { namedCandidate, type AgentRunCandidate, type NamedCandidate } from './candidate.ts';
import type { RunOpts } from './flags.ts';

export type ModeAgentOverrides = { edit?: string; review?: string };
export type StageAgentOverrides = { executor?: string; reporter?: string };
export type AgentOverrideResolution =
  | { kind: 'none' }
  | { kind: 'command'; command: string; actor?: string; provider?: AgentRunCandidate['provider'] }
  | { kind: 'error'; message: string };

type ResumeAgent = { kind: 'command'; candidate: NamedCandidate } | { kind: 'error'; message: string };

export function resolveAgentOverride(
  mode: TaskMode,
  agentNicknameOverride: string | undefined,
  modeAgentOverrides: ModeAgentOverrides,
  roster: MemberRoster | null,
  execDefaults: ExecDefaultsConfig = {},
  stageRole?: AgentStageRole,
): AgentOverrideResolution {
  const name = agentNicknameOverride || modeAgentOverrides[mode];
  if (!name) return { kind: 'none' };
  const flag = agentNicknameOverride ? '--by' : `--${mode}-by`;
  const found = attempt(() => namedCandidate(roster, execDefaults, { flag, name, stageRole }));
  return found.kind === 'error' ? found : { kind: 'command', ...found.candidate };
}

export function resolveRegisterResumeExecutor(
  roster: MemberRoster | null,
  opts: Pick<RunOpts, 'executorBy'>,
  execDefaults: ExecDefaultsConfig,
  recordedActor: string | null,
): ResumeAgent {
  return resumeAgent('executor', opts.executorBy || recordedActor, roster, execDefaults);
}

export function resolveRegisterResumeReporter(
  roster: MemberRoster | null,
  opts: Pick<RunOpts, 'reporterBy'>,
  execDefaults: ExecDefaultsConfig,
  recordedActor: string | null,
): ResumeAgent {
  return resumeAgent('reporter', opts.reporterBy || recordedActor, roster, execDefaults);
}

function resumeAgent(
  stageRole: AgentStageRole,
  name: string | null,
  roster: MemberRoster | null,
  defaults: ExecDefaultsConfig,
): ResumeAgent {
  const flag = `--${stageRole}-by`;
  return name
    ? attempt(() => namedCandidate(roster, defaults, { flag, name, stageRole }))
    : { kind: 'error', message: `${stageRole} agent is unknown for this run; specify ${flag} <nickname>` };
}

function attempt(find: () => NamedCandidate): ResumeAgent {
  try {
    return { kind: 'command', candidate: find() };
  } catch (error) {
    if (!isTasukiError(error)) throw error;
    return { kind: 'error', message: error.message };
  }
}
