import type { AgentCall, AgentSpec, LaunchEnd, Prices } from '@tasuki/run-contracts';
import { localCommands, secretMask } from '@tasuki/run-system';
import { DEFAULT_TIMING } from './agent-call.ts';
import { CallRecord } from './call-record.ts';
import { LocalAgents } from './local-agents.ts';

export interface Launch extends Omit<AgentCall, 'candidates' | 'site' | 'stopWaiting'> {
  agent: AgentSpec;
  requirePrice: boolean;
  onServed: () => void;
}

export type Launcher = (launch: Launch) => Promise<Omit<LaunchEnd, 'log'>>;

/** A worker's side of an `AgentSite`: one agent's turn, with no gate, no waiting and no fallback. */
export function createLauncher(env: NodeJS.ProcessEnv, prices: Prices): Launcher {
  const local = new LocalAgents(env, prices, DEFAULT_TIMING, localCommands);
  const mask = secretMask(env);
  return async ({ agent, requirePrice, onServed, ...brief }) => {
    const call = { ...brief, candidates: [agent] };
    const record = new CallRecord(call, agent, mask);
    try {
      const recruits = await local.recruit(call, record, requirePrice);
      if (!Array.isArray(recruits)) return { result: recruits, ...record.totals };
      const result = call.signal?.aborted ? undefined : await recruits[0]?.labour.run(onServed, call.signal);
      return { result: result ?? { status: 'cancelled' }, ...record.totals };
    } finally {
      record.close();
    }
  };
}
