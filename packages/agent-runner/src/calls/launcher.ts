import type { AgentCall, AgentSpec, LaunchEnd } from '@tasuki/run-contracts';
import { secretMask } from '@tasuki/run-system';
import type { AgentRunnerOptions } from '../runner-options.ts';
import { CallRecord } from './call-record.ts';
import { LocalAgents } from './local-agents.ts';
import type { LocalWork } from './local-work.ts';

export interface LaunchRequest extends Omit<AgentCall, 'candidates' | 'site' | 'stopWaiting'> {
  agent: AgentSpec;
  onServed: () => void;
}

export type Launcher = (request: LaunchRequest) => Promise<Omit<LaunchEnd, 'log'>>;

/** A worker's side of a call: one agent's turn, with no gate, no waiting and no fallback. */
export function createLauncher(
  options: Pick<AgentRunnerOptions, 'env' | 'prices' | 'commands' | 'backends'>,
): Launcher {
  const local = new LocalAgents(options);
  const mask = secretMask(local.runner.env);
  return async ({ agent, onServed, ...rest }) => {
    const call = { ...rest, candidates: [agent] };
    const record = new CallRecord(call, agent, mask);
    let work: LocalWork | undefined;
    try {
      const prepared = await local.prepare(call, record);
      if (!Array.isArray(prepared)) return { result: prepared, ...record.totals };
      [work] = prepared;
      const result = call.signal?.aborted ? undefined : await work?.run(onServed, call.signal);
      return { result: result ?? { status: 'cancelled' }, ...record.totals };
    } finally {
      await work?.close();
      record.close();
    }
  };
}
