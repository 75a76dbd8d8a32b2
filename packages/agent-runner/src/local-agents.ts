import type {
  AgentCall,
  AgentResult,
  AgentSpec,
  Backend as BackendName,
  CommandRunner,
  Prices,
} from '@tasuki/run-contracts';
import type { Timing } from './agent-call.ts';
import { compileSchema } from './answer-schema.ts';
import { failure, type Backend } from './backend.ts';
import type { CallRecord } from './call-record.ts';
import type { Labour } from './candidate.ts';
import { hasKnownCost, priceOf } from './cost.ts';
import { LocalLabour } from './local-labour.ts';
import { chooseModel } from './models.ts';
import { permittedTools } from './permissions.ts';

/** An agent as a call has tailored it, with its way of working. */
export interface Recruit {
  agent: AgentSpec;
  labour: Labour;
}

/** The agents that this machine can start. */
export class LocalAgents {
  readonly #env: NodeJS.ProcessEnv;
  readonly #commands: CommandRunner;
  readonly #prices: Prices;
  readonly #backends: Record<BackendName, Backend>;

  constructor(env: NodeJS.ProcessEnv, prices: Prices, timing: Timing, commands: CommandRunner) {
    this.#commands = commands;
    this.#env = env;
    this.#prices = prices;
    this.#backends = {
      api: lazily(async () => (await import('./api/api-backend.ts')).apiBackend(env, timing)),
      claude: lazily(async () => (await import('./programs/claude.ts')).claudeSession),
      codex: lazily(async () => (await import('./programs/codex.ts')).codexSession),
      command: lazily(async () => (await import('./programs/command.ts')).commandSession),
    };
  }

  /** Readies each of the call's candidates, or gives the reason why the call cannot be made. */
  async recruit(
    call: AgentCall,
    record: CallRecord,
    requirePrice: boolean,
  ): Promise<Recruit[] | AgentResult> {
    const schema =
      call.schema === undefined || call.schema === null ? undefined : await compileSchema(call.schema);
    if (schema && 'problem' in schema)
      return failure('invalid_schema', `The schema cannot be used: ${schema.problem}`);
    const agents = call.candidates.map((agent) => tailor(agent, call));
    const unpriced = requirePrice && agents.find((agent) => !hasKnownCost(agent, this.#prices));
    if (unpriced) return noPrice(unpriced);

    const brief = {
      prompt: call.prompt,
      cwd: call.cwd,
      env: call.env ? { ...this.#env, ...call.env } : this.#env,
      tools: permittedTools(call),
      instructions: call.agentType?.instructions,
      schema: schema?.json,
      commands: this.#commands,
      recordDir: call.recordDir,
    };
    return agents.map((agent) => {
      const [backend, price] = [this.#backends[agent.backend], priceOf(agent, this.#prices)];
      const assignment = { ...brief, agent };
      return { agent, labour: new LocalLabour({ assignment, backend, price, schema, record }) };
    });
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

function lazily(load: () => Promise<Backend>): Backend {
  let loading: Promise<Backend> | undefined;
  return async (assignment) => (await (loading ??= load()))(assignment);
}
