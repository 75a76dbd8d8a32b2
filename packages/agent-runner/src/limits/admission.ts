import type { AgentResult, ProviderUnavailable } from '@tasuki/run-contracts';
import type { Candidate } from './candidate.ts';
import type { Place } from './provider-gate.ts';

/** Decides which candidate works on a call next, and waits until it may. `last` is the try before. */
export type Admit = (last?: { candidate: Candidate; end: ProviderUnavailable }) => Promise<Admission>;

export type Admission =
  /** `reason` is why the call turns to this candidate, if another worked before it. */
  | { status: 'admitted'; candidate: Candidate; place: Place; reason: string }
  | Extract<AgentResult, { status: 'limited' | 'cancelled' }>;
