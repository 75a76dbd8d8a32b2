import type { AgentResult, AgentSpec, Price } from '@tasuki/run-contracts';
import { LONGEST_TIMER_MS } from '@tasuki/run-system/internal';
import type { AnswerSchema } from './answer-schema.ts';
import { judgeReply } from './judge-reply.ts';
import { failure } from './backend.ts';
import type { Assignment, Backend, Reply, Session, SessionEnd, Setback } from './backend.ts';
import type { CallRecord } from './call-record.ts';
import { toUsage } from './cost.ts';
import type { Pass, ProviderGate } from './provider-gate.ts';

export interface CandidateSetup {
  assignment: Omit<Assignment, 'observer'>;
  backend: Backend;
  provider: string;
  gate: ProviderGate;
  price?: Price;
  schema?: AnswerSchema;
  record: CallRecord;
}

const DEFAULT_TIMEOUT_MS = 30 * 60_000;
/** How often a request may fail although the provider has served others since its last failure. */
const LONE_FAILURES = 2;

/** One agent's work on one call, which outlasts any wait at the gate. */
export class Candidate {
  readonly agent: AgentSpec;
  readonly provider: string;
  readonly gate: ProviderGate;
  readonly #setup: CandidateSetup;
  #session: Session | undefined;
  #pass: Pass | undefined;
  #workedMs = 0;
  #repairs = 0;
  #setbacks = 0;
  #loneFailures = 0;
  #servedCountAtFailure = Infinity;

  constructor(setup: CandidateSetup) {
    this.#setup = setup;
    this.agent = setup.assignment.agent;
    this.provider = setup.provider;
    this.gate = setup.gate;
  }

  /** Since the provider last served this call. */
  get setbacks(): number {
    return this.#setbacks;
  }

  /** Works until the call has a result or the provider a setback, and gives the pass back. */
  async work(pass: Pass, cancel?: AbortSignal): Promise<AgentResult | Setback> {
    let end: AgentResult | Setback | undefined;
    this.#pass = pass;
    try {
      end = await this.#withDeadline(cancel);
      if (end.status === 'setback') end = this.#judgeSetback(this.#setup.record.masked(end));
      return end;
    } finally {
      pass.leave(end?.status === 'setback' ? end : undefined);
    }
  }

  async #withDeadline(cancel?: AbortSignal): Promise<AgentResult | Setback> {
    if (cancel?.aborted) return { status: 'cancelled' };
    const { name, timeoutMs = DEFAULT_TIMEOUT_MS } = this.agent;
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const timer = setTimeout(abort, Math.min(Math.max(0, timeoutMs - this.#workedMs), LONGEST_TIMER_MS));
    const startedAt = performance.now();
    cancel?.addEventListener('abort', abort);
    try {
      const end = await this.#answer(stop.signal);
      if (end.status !== 'cancelled' || cancel?.aborted) return end;
      return failure('timeout', `${name} passed its deadline of ${timeoutMs / 1000} s`);
    } finally {
      clearTimeout(timer);
      cancel?.removeEventListener('abort', abort);
      this.#workedMs += performance.now() - startedAt;
    }
  }

  async #answer(signal: AbortSignal): Promise<AgentResult | Setback> {
    const session = (this.#session ??= await this.#open());
    for (;;) {
      const end = await this.#launch(session, signal);
      if (end.status !== 'replied') return end;
      const result = this.#acceptOrRepair(session, end);
      if (result) return result;
    }
  }

  #open(): Session | Promise<Session> {
    const { backend, assignment, record, price } = this.#setup;
    return backend({
      ...assignment,
      observer: {
        log: (text) => record.log(text),
        spent: (spending) => record.spent(toUsage(spending, price)),
        served: () => {
          this.#setbacks = 0;
          this.#loneFailures = 0;
          this.#servedCountAtFailure = Infinity;
          this.#pass?.served();
        },
      },
    });
  }

  async #launch(session: Session, signal: AbortSignal): Promise<SessionEnd> {
    if (signal.aborted) return { status: 'cancelled' };
    this.#setup.record.launched(this.agent);
    return session.run(signal);
  }

  #acceptOrRepair(session: Session, reply: Reply): AgentResult | undefined {
    const { schema, record } = this.#setup;
    const { result, repair } = judgeReply(reply, schema);
    // A command has no session in which to ask again for an empty answer, and would redo its work.
    const allowed = schema ? (this.agent.schemaRetries ?? 1) : Number(this.agent.backend !== 'command');
    if (!repair || this.#repairs >= allowed) return result;
    this.#repairs++;
    record.repairing(this.agent, repair.problem);
    session.tell(repair.request);
    return undefined;
  }

  #judgeSetback(setback: Setback): AgentResult | Setback {
    this.#setbacks++;
    if (setback.cause !== 'server_error') return setback;
    if (this.gate.servedCount > this.#servedCountAtFailure) this.#loneFailures++;
    this.#servedCountAtFailure = this.gate.servedCount;
    if (this.#loneFailures < LONE_FAILURES) return setback;
    const message = `${this.provider} keeps failing this request while it serves others: ${setback.message}`;
    return failure('request_rejected', message);
  }
}
