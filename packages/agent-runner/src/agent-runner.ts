import { setMaxListeners } from 'node:events';
import {
  TasukiError,
  type AgentResult,
  type AgentSpec,
  type Backend as BackendName,
  type Prices,
} from '@tasuki/run-contracts';
import { providerOf } from '@tasuki/run-contracts/internal';
import { secretMask } from '@tasuki/run-system/internal';
import { admit } from './admission.ts';
import {
  DEFAULT_TIMING,
  type AgentCall,
  type AgentRunnerOptions,
  type RunAgent,
  type Timing,
} from './agent-call.ts';
import { compileSchema, type AnswerSchema } from './answer-schema.ts';
import { failure, type Backend } from './backend.ts';
import { CallRecord } from './call-record.ts';
import { Candidate } from './candidate.ts';
import { hasKnownCost, priceOf } from './cost.ts';
import { chooseModel } from './models.ts';
import { permittedTools } from './permissions.ts';
import { ProviderGate } from './provider-gate.ts';
import { runPasses } from './retry-passes.ts';

interface Runner {
  env: NodeJS.ProcessEnv;
  prices: Prices;
  waitOnLimit: boolean;
  requirePrice: boolean;
  timing: Timing;
  backends: Record<BackendName, Backend>;
  gates: Map<string, ProviderGate>;
}

/** The calls of one runner share each provider's limits. */
export function createAgentRunner(options: AgentRunnerOptions = {}): RunAgent {
  const { prices = {}, waitOnLimit = true, requirePrice = false } = options;
  const env = { ...(options.env ?? process.env) };
  const timing = { ...DEFAULT_TIMING, ...options.timing };
  const backends = lazyBackends(env, timing);
  const runner: Runner = { env, prices, waitOnLimit, requirePrice, timing, backends, gates: new Map() };
  const mask = secretMask(env);

  return async (call) => {
    const [first] = call.candidates;
    if (!first)
      throw new TasukiError('no_agent', 'The call names no agent', { hint: 'Give it a candidate.' });
    // A whole fleet listens to the same signals, which Node would report as a leak.
    for (const signal of [call.signal, call.stopWaiting]) if (signal) setMaxListeners(0, signal);
    const record = new CallRecord(call, first, call.env ? secretMask({ ...env, ...call.env }) : mask);
    try {
      return record.outcome(await runCall(runner, call, record));
    } finally {
      record.close();
    }
  };
}

async function runCall(runner: Runner, call: AgentCall, record: CallRecord): Promise<AgentResult> {
  const schema =
    call.schema === undefined || call.schema === null ? undefined : await compileSchema(call.schema);
  if (schema && 'problem' in schema) {
    return failure('invalid_schema', `The schema cannot be used: ${schema.problem}`);
  }
  const agents = call.candidates.map((agent) => tailor(agent, call));
  const unpriced = runner.requirePrice && agents.find((agent) => !hasKnownCost(agent, runner.prices));
  if (unpriced) return noPrice(unpriced);

  const candidates = agents.map((agent) => enlist(agent, runner, call, record, schema));
  const policy = agents[0]?.limits;
  if (policy) return runPasses(candidates, policy, call, record);
  let previous = candidates[0];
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

function tailor(agent: AgentSpec, { model, effort, agentType, schemaRetries }: AgentCall): AgentSpec {
  return {
    ...agent,
    model: chooseModel(agent, model, agentType?.model),
    effort: effort ?? agentType?.effort ?? agent.effort,
    schemaRetries: schemaRetries ?? agent.schemaRetries,
  };
}

function noPrice({ name, model }: AgentSpec): AgentResult {
  return {
    status: 'unusable',
    message: `The cost of agent ${name} cannot be known, so it cannot be capped`,
    hint: `Add a price for ${model ?? name} under \`prices\` in the config, or run without a cost cap.`,
  };
}

function enlist(
  agent: AgentSpec,
  runner: Runner,
  call: AgentCall,
  record: CallRecord,
  schema?: AnswerSchema,
): Candidate {
  const provider = providerOf(agent);
  const gate = runner.gates.get(provider) ?? new ProviderGate(runner.timing);
  runner.gates.set(provider, gate);
  const assignment = {
    agent,
    prompt: call.prompt,
    cwd: call.cwd,
    env: call.env ? { ...runner.env, ...call.env } : runner.env,
    tools: permittedTools(call),
    instructions: call.agentType?.instructions,
    schema: schema?.json,
    recordDir: call.recordDir,
  };
  const backend = runner.backends[agent.backend];
  return new Candidate({
    assignment,
    backend,
    provider,
    gate,
    price: priceOf(agent, runner.prices),
    schema,
    record,
  });
}

function lazyBackends(env: NodeJS.ProcessEnv, timing: Timing): Record<BackendName, Backend> {
  return {
    api: lazily(async () => (await import('./api/api-backend.ts')).apiBackend(env, timing)),
    claude: lazily(async () => (await import('./programs/claude.ts')).claudeSession),
    codex: lazily(async () => (await import('./programs/codex.ts')).codexSession),
    command: lazily(async () => (await import('./programs/command.ts')).commandSession),
  };
}

function lazily(load: () => Promise<Backend>): Backend {
  let loading: Promise<Backend> | undefined;
  return async (assignment) => (await (loading ??= load()))(assignment);
}
