import { join } from 'node:path';
import type { AgentCall, AgentResult, RunEvent } from '@tasuki/run-contracts';
import { cleanEnvironment, tempFolder } from '@tasuki/test-kit';
import {
  previewResume,
  resumeWorkflow,
  runWorkflow,
  type ResumeOptions,
  type WorkflowOptions,
  type WorkflowSource,
} from '../src/index.ts';

/** Text is an answer. With `undefined`, the nth sight of `abc` is answered `abc#n`. */
type Reply = AgentResult | string | undefined;
export type Behaviour = (call: AgentCall, sight: number) => Reply | Promise<Reply>;

export const CRASH = { status: 'failed', kind: 'crashed', message: 'it crashed' } as const;
export const LIMIT = { status: 'limited', provider: 'fake', message: 'usage limit' } as const;

export function script(body: string, name = 'sample'): string {
  return `export const meta = { name: '${name}', description: 'A sample' };\n${body}`;
}

export function untilCancelled({ signal }: AgentCall): Promise<AgentResult> {
  return new Promise((resolve) => signal?.addEventListener('abort', () => resolve({ status: 'cancelled' })));
}

/** One run in a temporary project. Its agent spends 100 input and 10 output tokens, and $1, on each call. */
export class Workbench {
  runId = '';
  /** Of the last attempt. */
  calls: AgentCall[] = [];
  events: RunEvent[] = [];
  behave: Behaviour;
  readonly cwd: string;
  readonly #env = cleanEnvironment();
  readonly #sights = new Map<string, number>();

  constructor(behave: Behaviour = () => undefined, cwd = tempFolder()) {
    this.behave = behave;
    this.cwd = cwd;
  }

  get prompts(): string[] {
    return this.calls.map(({ prompt }) => prompt);
  }

  fileOfRun(name: string): string {
    return join(this.cwd, '.tasuki/runs', this.runId, name);
  }

  /** Text is a script's body. */
  run(source: string | WorkflowSource, options?: WorkflowOptions) {
    return runWorkflow(
      typeof source === 'string' ? { script: script(source) } : source,
      this.#begin(options),
    );
  }

  resume(options?: ResumeOptions) {
    return resumeWorkflow(this.runId, this.#begin(options));
  }

  preview(options?: ResumeOptions) {
    return previewResume(this.runId, this.#begin(options));
  }

  #begin(options?: ResumeOptions): ResumeOptions {
    this.calls = [];
    this.events = [];
    const onEvent = (event: RunEvent) => {
      if (event.type === 'run_started') this.runId = event.runId;
      this.events.push(event);
    };
    return { cwd: this.cwd, env: this.#env, runAgent: (call) => this.#answer(call), onEvent, ...options };
  }

  async #answer(call: AgentCall) {
    const sight = (this.#sights.get(call.prompt) ?? 0) + 1;
    this.#sights.set(call.prompt, sight);
    this.calls.push(call);
    const reply = (await this.behave(call, sight)) ?? `${call.prompt}#${sight}`;
    const result = typeof reply === 'string' ? ({ status: 'answered', value: reply } as const) : reply;
    return {
      ...result,
      agent: 'fake',
      launches: 1,
      usage: { inputTokens: 100, outputTokens: 10, costUsd: 1 },
    };
  }
}

/** The options that resume a run with another body. */
export function edited(body: string): ResumeOptions {
  return { source: { script: script(body) } };
}
