import type {
  AgentFailureKind,
  AgentResult,
  AgentSpec,
  CommandRunner,
  JsonObject,
  JsonValue,
  ProviderUnavailable,
} from '@tasuki/run-contracts';
import type { Spending } from './cost.ts';
import type { ToolName } from './permissions.ts';

/** Begins one agent's work on one call. Nothing is spent until the session is run. */
export type Backend = (assignment: Assignment) => Session | Promise<Session>;

export interface Assignment {
  /** With the model and the effort of this call. */
  agent: AgentSpec;
  prompt: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
  tools: readonly ToolName[];
  /** Added to the system prompt. */
  instructions?: string;
  schema?: JsonObject;
  commands: CommandRunner;
  recordDir?: string;
  observer: Observer;
}

export interface Observer {
  log(text: string): void;
  spent(spending: Spending): void;
  /** The provider has answered a request, so it is neither down nor at a limit. */
  served(): void;
}

export interface Session {
  /** Works towards a reply. After a `ProviderUnavailable` or a `tell`, it goes on from where it stopped. */
  run(signal: AbortSignal): Promise<SessionEnd>;
  /** Says what is wrong with the last reply. */
  tell(message: string): void;
}

export type SessionEnd =
  Reply | ProviderUnavailable | Exclude<AgentResult, { status: 'answered' | 'limited' }>;

export interface Reply {
  status: 'replied';
  text: string;
  /** The answer to a schema, not yet checked. */
  structured?: JsonValue;
}

export type Failure = Extract<AgentResult, { status: 'failed' }>;

export const MAX_ANSWER_LENGTH: number = 8 * 1024 * 1024;

export function failure(kind: AgentFailureKind, message: string): Failure {
  return { status: 'failed', kind, message };
}
