import type { AgentStageRole, Proficiency } from './agents.ts';

export type TaskMode = 'edit' | 'review';

type AgentPipelineStage = { stage_role: AgentStageRole; capabilities?: string[]; proficiency?: Proficiency };
export type AgentPipeline = { stages: [AgentPipelineStage, AgentPipelineStage] };

export type ReadyTaskView = {
  id: string;
  schedule_file: string;
  fifo_rank: number;
  critical_first_rank: number;
  local_id?: string;
  target_local_ids?: string[];
  phase_suffix?: string;
  phase_set?: string;
  phase_id?: string;
  cycle?: number;
  iteration?: number;
  name?: string;
  owner?: string;
  mode?: TaskMode;
  execution?: 'agent' | 'human';
  approach?: string;
  agent?: string | { executor: string; reporter?: string };
  capabilities?: string[];
  proficiency?: Proficiency;
  agent_pipeline?: AgentPipeline;
  cpm?: { es: number; ef: number; ls: number; lf: number; slack: number };
  description?: string;
};
