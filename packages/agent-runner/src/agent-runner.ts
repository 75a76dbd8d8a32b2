import { setMaxListeners } from 'node:events';
import {
  providerOf,
  TasukiError,
  type AgentCall,
  type AgentResult,
  type AgentSpec,
  type RunAgent,
} from '@tasuki/run-contracts';
import { localCommands, secretMask } from '@tasuki/run-system';
import { admit } from './admission.ts';
import { DEFAULT_TIMING, type AgentRunnerOptions, type Timing } from './agent-call.ts';
import { CallRecord } from './call-record.ts';
import { Candidate } from './candidate.ts';
import { LocalAgents } from './local-agents.ts';
import { ProviderGate } from './provider-gate.ts';
import { rejoin, remoteLabour } from './remote-labour.ts';
import { runPasses } from './retry-passes.ts';

interface Runner {
  local: LocalAgents;
  waitOnLimit: boolean;
  requirePrice: boolean;
  timing: Timing;
  gates: Map<string, ProviderGate>;
}

/** The calls of one runner share each provider's limits. */
export function createAgentRunner(options: AgentRunnerOptions = {}): RunAgent {
  const { prices = {}, waitOnLimit = true, requirePrice = false, commands = localCommands } = options;
  const env = { ...(options.env ?? process.env) };
  const timing = { ...DEFAULT_TIMING, ...options.timing };
  const local = new LocalAgents(env, prices, timing, commands);
  const runner: Runner = { local, waitOnLimit, requirePrice, timing, gates: new Map() };
  const mask = secretMask(env);

  return async (call) => {
    const [first] = call.candidates;
    if (!first)
      throw new TasukiError('no_agent', 'The call names no agent', { hint: 'Give it a candidate.' });
    // A whole fleet listens to the same signals, which Node would report as a leak.
    for (const signal of [call.signal, call.stopWaiting]) if (signal) setMaxListeners(0, signal);
    const record = new CallRecord(call, first, call.env ? secretMask({ ...env, ...call.env }) : mask);
    try {
      record.log(`${call.prompt}\n`);
      return record.outcome(await runCall(runner, call, record));
    } finally {
      record.close();
    }
  };
}

async function runCall(runner: Runner, call: AgentCall, record: CallRecord): Promise<AgentResult> {
  const candidates = await enlist(runner, call, record);
  if (!Array.isArray(candidates)) return candidates;
  let previous = candidates[0];
  if (previous?.agent.limits) return runPasses(candidates, previous.agent.limits, call, record);
  for (;;) {
    const admission = await admit(candidates, call, runner.waitOnLimit);
    if (admission.status !== 'admitted') return admission;
    const { candidate, pass } = admission;
    record.turnedTo(candidate.agent, previous?.gate.closure?.message ?? 'it is available again');
    const end = await candidate.work(pass, call.signal);
    if (end.status !== 'setback') return end;
    record.note(`${end.cause}: ${end.message}`);
    previous = candidate;
  }
}

/** Gives a result instead, if the call needs no candidate or can use none. */
async function enlist(
  runner: Runner,
  call: AgentCall,
  record: CallRecord,
): Promise<Candidate[] | AgentResult> {
  const { local, requirePrice } = runner;
  if (!call.site) {
    const recruits = await local.recruit(call, record, requirePrice);
    if (!Array.isArray(recruits)) return recruits;
    return recruits.map(({ agent, labour }) => new Candidate(standingOf(runner, agent), labour));
  }
  const setup = { site: call.site, call, record, requirePrice };
  return (
    (await rejoin(setup)) ??
    call.candidates.map((agent) => {
      const standing = standingOf(runner, agent);
      return new Candidate(standing, remoteLabour(agent, standing.gate, setup));
    })
  );
}

function standingOf(
  { gates, timing }: Runner,
  agent: AgentSpec,
): Pick<Candidate, 'agent' | 'provider' | 'gate'> {
  const provider = providerOf(agent);
  const gate = gates.get(provider) ?? new ProviderGate(timing);
  gates.set(provider, gate);
  return { agent, provider, gate };
}
