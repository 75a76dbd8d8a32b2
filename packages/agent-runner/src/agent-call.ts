import type {
  AgentEvent,
  AgentOutcome,
  AgentSpec,
  AgentType,
  Effort,
  JsonValue,
  Permission,
  Prices,
} from '@tasuki/run-contracts';
import type { AgentSite } from '@tasuki/run-contracts/internal';

export interface AgentCall {
  prompt: string;
  cwd: string;
  /** The agent to try first, then its fallbacks. */
  candidates: readonly AgentSpec[];
  /** Default: read-only. */
  allow?: readonly Permission[];
  /** Added to the runner's environment, for programs and the shell tool. */
  env?: Record<string, string>;
  /** Beats the agent type's, which beats the candidate's. */
  model?: string;
  /** Beats the agent type's, which beats the candidate's. */
  effort?: Effort;
  agentType?: AgentType;
  /** Tool names as Claude Code spells them. They can only narrow what `allow` gives. */
  disallowedTools?: readonly string[];
  /** A JSON Schema, which is checked here. `null` means none. */
  schema?: JsonValue;
  /** Repairs of an answer that fails the schema. Default: the candidate's number, or 1. */
  schemaRetries?: number;
  /** Gets the prompt and then the agent's output, with secrets masked. */
  logPath?: string;
  /** Where programs are noted while they run, for `endRecordedProcesses`. */
  recordDir?: string;
  /** @internal Has a worker run the agent, on its own copy of `cwd` and with its own environment. */
  site?: AgentSite;
  /** Cancels the call now. */
  signal?: AbortSignal;
  /** A call that is waiting out a limit gives up as `limited`. One that is working goes on. */
  stopWaiting?: AbortSignal;
  /** Must not throw. */
  onEvent?: (event: AgentEvent) => void;
}

/** Never rejects for an expected outcome. */
export type RunAgent = (call: AgentCall) => Promise<AgentOutcome>;

export interface AgentRunnerOptions {
  /** The only source of keys and base URLs, and the environment of programs. Default: this process's. */
  env?: NodeJS.ProcessEnv;
  prices?: Prices;
  /** False: a call ends as `limited` instead of waiting out a limit. Default: true. */
  waitOnLimit?: boolean;
  /** True: an agent whose cost cannot be known is `unusable`. */
  requirePrice?: boolean;
  /** @internal */
  timing?: Partial<Timing>;
}

export interface Timing {
  /** The pause before the first quick retry of a blip. It doubles. */
  retryMs: number;
  /** The pause before the first probe of a closed provider. It doubles. */
  probeMs: number;
  /** How long calls wait for a limit that has no known reset. */
  limitPatienceMs: number;
  /** How long calls wait for a provider that is down. */
  outagePatienceMs: number;
  /** The silence after which an API request is sent again. */
  stallMs: number;
}

export const DEFAULT_TIMING: Timing = {
  retryMs: 500,
  probeMs: 5_000,
  // Longer than the five-hour window of a subscription.
  limitPatienceMs: 6 * 3_600_000,
  outagePatienceMs: 30 * 60_000,
  stallMs: 5 * 60_000,
};
