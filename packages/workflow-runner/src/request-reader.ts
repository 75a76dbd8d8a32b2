import { readDiff } from '@tasuki/repo-integration';
import {
  describeProblem,
  isTasukiError,
  type AgentType,
  type CallFailure,
  type WorkflowSettings,
} from '@tasuki/run-contracts';
import { findAgentType, type Project } from '@tasuki/run-options';
import type { Reply, Script, ScriptRequest } from '@tasuki/workflow-sandbox';
import {
  agentTypeNameOf,
  identifyAgentWork,
  labelOf,
  readAgentWork,
  type AgentRequest,
} from './agent-request.ts';
import type { WorkflowRef } from './catalog.ts';
import { replyForFailure, type OpenCall } from './deliveries.ts';
import { digest } from './digest.ts';
import type { Tally } from './tally.ts';

type WaitingRequest = Extract<ScriptRequest, { kind: 'agent' | 'diff' | 'timer' | 'workflow' }>;

export interface ReaderParts {
  project: Project;
  settings: WorkflowSettings;
  tally: Tally;
  loadChild: (ref: WorkflowRef) => Promise<Script>;
}

/** Turns what a script asks for into a call to wait for, or into a reply that it gets at once. */
export class RequestReader {
  readonly #parts: ReaderParts;
  readonly #agentTypes = new Map<string, Promise<AgentType>>();
  #agentCalls = 0;

  constructor(parts: ReaderParts) {
    this.#parts = parts;
  }

  async read(request: WaitingRequest): Promise<OpenCall | Reply> {
    try {
      return await this.#readOrThrow(request);
    } catch (error) {
      if (!isTasukiError(error) || error.code === 'storage_failed') throw error;
      const message = [describeProblem(error), error.hint].filter(Boolean).join('. ');
      if (request.kind === 'agent') return this.#refuse(request, { kind: 'agent_type', message });
      return { id: request.id, error: { name: 'Error', message } };
    }
  }

  async #readOrThrow(request: WaitingRequest): Promise<OpenCall | Reply> {
    const { id: requestId } = request;
    switch (request.kind) {
      case 'agent':
        return this.#readAgent(request);
      case 'workflow':
        return { id: requestId, child: await this.#parts.loadChild(request.ref) };
      case 'timer':
        return {
          requestId,
          identity: {
            kind: 'timer',
            content: String(request.ms),
            options: '',
            label: `setTimeout(${request.ms})`,
          },
          work: { kind: 'timer', ms: request.ms },
        };
      case 'diff': {
        const { cwd, env } = this.#parts.project;
        const text = await readDiff(cwd, { range: request.range, env });
        const label = `diff(${request.range ?? ''})`;
        return {
          requestId,
          identity: { kind: 'diff', content: digest(text), options: '', label },
          work: { kind: 'diff', text },
        };
      }
    }
  }

  async #readAgent(request: AgentRequest): Promise<OpenCall | Reply> {
    const { maxAgents, allow } = this.#parts.settings;
    if (++this.#agentCalls > maxAgents) {
      const message = `the run reached its cap of ${maxAgents} agent calls. If it needs more, resume with a higher --max-agents.`;
      return this.#refuse(request, { kind: 'agent_cap', message });
    }
    const typeName = agentTypeNameOf(request.options);
    const work = readAgentWork(
      request,
      allow,
      typeName === undefined ? undefined : await this.#agentType(typeName),
    );
    return {
      requestId: request.id,
      identity: identifyAgentWork(request, work),
      work: { kind: 'agent', ...work },
    };
  }

  /** Read once, so that an edit to its file cannot change a type in the middle of an attempt. */
  #agentType(name: string): Promise<AgentType> {
    const type = this.#agentTypes.get(name) ?? findAgentType(this.#parts.project, name);
    this.#agentTypes.set(name, type);
    return type;
  }

  #refuse(request: AgentRequest, failure: CallFailure): Reply {
    this.#parts.tally.add({ label: labelOf(request), phase: request.phase }, { source: 'refused', failure });
    return replyForFailure(request.id, failure);
  }
}
