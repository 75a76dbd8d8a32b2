import {
  addUsage,
  messageOf,
  noUsage,
  subtractUsage,
  type AgentResult,
  type AgentSpec,
  type Price,
  type ProviderUnavailable,
  type Usage,
} from '@tasuki/run-contracts';
import { Deadline } from '@tasuki/run-system';
import type { AnswerSchema } from '../answers/answer-schema.ts';
import {
  failure,
  type Assignment,
  type Backend,
  type Reply,
  type Session,
  type SessionEnd,
} from '../backends/backend.ts';
import type { CallRecord } from './call-record.ts';
import type { AgentWork } from '../limits/candidate.ts';
import { toUsage } from '../cost/usage.ts';
import { checkReply } from '../answers/check-reply.ts';

export interface LocalSetup {
  assignment: Omit<Assignment, 'observer'>;
  backend: Backend;
  price?: Price;
  schema?: AnswerSchema;
  record: CallRecord;
}

const WRITING_TOOLS = ['Edit', 'Write', 'Bash'];
const DEFAULT_TIMEOUT_MS = 30 * 60_000;

/** An agent on this machine. Its session, its deadline and its repairs carry on after a limit or an outage. */
export class LocalWork implements AgentWork {
  readonly agent: AgentSpec;
  readonly #setup: LocalSetup;
  #session: Session | undefined;
  #deadline: Deadline | undefined;
  /** What has been counted on a guess, since the backend's last report. */
  #estimated: Usage = noUsage;
  #repairs = 0;

  constructor(setup: LocalSetup) {
    this.agent = setup.assignment.agent;
    this.#setup = setup;
  }

  async run(served: () => void, cancel?: AbortSignal): Promise<AgentResult | ProviderUnavailable> {
    const { name, timeoutMs = DEFAULT_TIMEOUT_MS } = this.agent;
    const deadline = (this.#deadline = new Deadline(this.#deadline?.leftMs ?? timeoutMs));
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    deadline.signal.addEventListener('abort', () => stop.abort(deadline.signal.reason));
    cancel?.addEventListener('abort', abort);
    try {
      const end = await this.#answer(served, stop.signal);
      if (end.status === 'unavailable') return this.#setup.record.masked(end);
      if (end.status !== 'cancelled' || cancel?.aborted) return end;
      return failure('timeout', `${name} passed its deadline of ${timeoutMs / 1000} s`);
    } finally {
      deadline.clear();
      cancel?.removeEventListener('abort', abort);
    }
  }

  /** Never rejects: the call's result has been paid for. */
  async close(): Promise<void> {
    try {
      await this.#session?.close?.();
    } catch (error) {
      this.#setup.record.note(`${this.agent.name} could not be closed: ${messageOf(error)}`);
    }
  }

  async #answer(served: () => void, signal: AbortSignal): Promise<AgentResult | ProviderUnavailable> {
    const session = (this.#session ??= await this.#open(served));
    for (;;) {
      const end = await this.#launch(session, signal);
      if (end.status !== 'replied') return end;
      const result = this.#acceptOrRepair(session, end);
      if (result) return result;
    }
  }

  #open(served: () => void): Session | Promise<Session> {
    const { backend, assignment, record, price } = this.#setup;
    const { showsFileAccess, enforcesPermissions } = backend.capabilities;
    const writes = !enforcesPermissions || assignment.tools.some((tool) => WRITING_TOOLS.includes(tool));
    if (!showsFileAccess) record.accessed?.({ kind: 'unseen', writes });
    const timeLeftMs = (): number => this.#deadline?.leftMs ?? Infinity;
    return backend.open({
      ...assignment,
      commands: {
        sandbox: assignment.commands.sandbox,
        start: (command) => assignment.commands.start({ timeLeftMs, ...command }),
      },
      observer: {
        log: (text) => record.log(text),
        spent: (reported) => this.#settle(toUsage(reported, price)),
        estimated: (reported) => this.#estimate(toUsage(reported, price)),
        served,
        accessed: record.accessed,
      },
    });
  }

  /** An unknown cost could never be taken back out of a sum, so it waits for the report. */
  #estimate(usage: Usage): void {
    const unpricedTokens = usage.inputTokens + usage.outputTokens;
    const known = usage.costUsd === null ? { ...usage, costUsd: 0, unpricedTokens } : usage;
    this.#estimated = addUsage(this.#estimated, known);
    this.#setup.record.spent(known);
  }

  #settle(usage: Usage): void {
    this.#setup.record.spent(subtractUsage(usage, this.#estimated));
    this.#estimated = noUsage;
  }

  async #launch(session: Session, signal: AbortSignal): Promise<SessionEnd> {
    if (signal.aborted) return { status: 'cancelled' };
    this.#setup.record.launched(this.agent);
    return session.run(signal);
  }

  #acceptOrRepair(session: Session, reply: Reply): AgentResult | undefined {
    const { backend, schema, record } = this.#setup;
    const { agent } = this;
    const { result, repair } = checkReply(reply, schema);
    // An empty answer is not worth the whole work again.
    const allowed = schema
      ? (agent.schemaRetries ?? 1)
      : Number(backend.capabilities.keepsConversation ?? false);
    if (!repair || this.#repairs >= allowed) return result;
    this.#repairs++;
    record.repairing(agent, repair.problem);
    session.tell(repair.request);
    return undefined;
  }
}
