import type { LimitKind } from '@tasuki/run-contracts';

export type RunResult = 'success' | 'rate_limit' | 'failure';
export type AgentStageRole = 'executor' | 'reporter';
export type Proficiency = 'low' | 'normal' | 'high' | 'expert';
export type AgentProvider = 'opencode' | 'claude' | 'codex' | 'copilot' | 'antigravity' | 'custom';

export type ProjectMember = {
  nickname: string;
  display_name: string;
  type: 'human' | 'agent';
  roles: string[];
  email?: string | null;
  command?: string;
  disabled?: boolean;
  provider?: AgentProvider;
  capabilities?: string[];
  proficiency?: Proficiency;
  priority?: number;
  mode?: 'edit' | 'review' | 'report';
  stage_role?: AgentStageRole;
  persona?: string;
  focus?: string[];
  note?: string;
  scheduler_strategy?: 'critical-first' | 'fifo';
};

export type MemberRoster = { version: number; project_id?: string; members: ProjectMember[] };

export type RateLimitDetection = {
  exit_codes?: number[];
  stderr_patterns?: string[];
  stderr_requires_nonzero_exit?: boolean;
};

export type CooldownSeconds = Partial<Record<LimitKind, number>>;

type RateLimitPolicy = {
  on_non_critical?: { action: 'skip' };
  on_critical?: {
    action?: 'try_next' | 'block';
    retry?: {
      max_attempts: number;
      initial_wait_seconds: number;
      backoff_multiplier: number;
      max_wait_seconds: number;
    };
    on_exhausted?: 'block';
  };
  cooldown_seconds?: CooldownSeconds;
};

type CommandParameters = Record<string, Record<string, string>>;

type ProviderConfig = {
  command_template?: string;
  command_params?: {
    by_mode?: CommandParameters;
    by_proficiency?: CommandParameters;
    by_nickname?: CommandParameters;
  };
  max_concurrency?: number;
  rate_limit_detection?: RateLimitDetection;
  rate_limit_policy?: RateLimitPolicy;
};

export type ParentValidationEntry = string | { id: string; repo: string };

/** The content of `exec-defaults.yaml`. */
export type ExecDefaultsConfig = {
  pipeline?: { parent_validations?: ParentValidationEntry[]; parent_validation_concurrency?: number };
  run?: { max_concurrent_runs?: number; register_execution?: 'in-place' | 'worktree' };
  rate_limit_detection?: RateLimitDetection;
  rate_limit_policy?: RateLimitPolicy;
  providers?: Partial<Record<AgentProvider, ProviderConfig>>;
};
