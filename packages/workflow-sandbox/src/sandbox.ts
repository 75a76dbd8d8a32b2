import { Worker } from 'node:worker_threads';
import { messageOf, type Problem } from '@tasuki/run-contracts';
import { compiledEngine } from './compiled-engine.ts';
import { DEFAULT_LIMITS, type Limits } from './limits.ts';
import type { Command, WorkerReply, WorkerSettings } from './protocol.ts';
import type { Script } from './script.ts';
import { createMessageCounter, sliceProblem, startSlice } from './slice.ts';
import { toProgram } from './source/program.ts';
import type { Reply, ScriptInput, ScriptState, Step } from './steps.ts';

/** The worker gets this much longer to stop a script itself, because only it can name the line. */
const BACKSTOP_GRACE_MS = 3000;
const BACKSTOP_POLL_MS = 250;

/**
 * Runs one script in lock-step: it computes only inside `start` and `reply`, and the same replies in the same
 * order give the same requests. A fault of the script is a `failed` state, never a rejection.
 */
export class Sandbox {
  readonly #limits: Limits;
  readonly #messages = createMessageCounter();
  readonly #worker: Worker;
  #file: string | undefined;
  #endState: ScriptState | undefined;
  #resolveStep: ((step: Step) => void) | undefined;

  /** Starts the worker at once, so that its start-up overlaps the caller's other work. */
  constructor({
    sliceMs = DEFAULT_LIMITS.sliceMs,
    memoryBytes = DEFAULT_LIMITS.memoryBytes,
  }: Partial<Limits> = {}) {
    this.#limits = { sliceMs, memoryBytes };
    // This path holds from src/, from dist/ and from the CLI's bundle.
    this.#worker = new Worker(new URL('../dist/sandbox-worker.js', import.meta.url), {
      workerData: {
        limits: this.#limits,
        messages: this.#messages,
        code: compiledEngine(),
      } satisfies WorkerSettings,
      env: {},
      execArgv: [],
      // QuickJS guards its own stack, and Node's must outlast it.
      resourceLimits: { stackSizeMb: 16 },
    });
    this.#worker.on('message', (json: string) => this.#finishStep(JSON.parse(json) as Step));
    this.#worker.on('error', (error) => this.#fail({ message: `The sandbox failed: ${messageOf(error)}` }));
    this.#worker.unref();
  }

  async start(script: Script, input: ScriptInput): Promise<Step> {
    if (this.#file !== undefined) throw new Error('A sandbox runs only one script.');
    this.#file = script.file;
    return this.#step({ kind: 'start', program: toProgram(script), input });
  }

  /** Sets what `budget.spent()` reads, settles these requests, and runs the script until it waits again. */
  async reply(replies: readonly Reply[], spent: number): Promise<Step> {
    if (this.#file === undefined) throw new Error('The sandbox has no script to reply to.');
    return this.#step({ kind: 'reply', replies: replies.map(toWorkerReply), spent });
  }

  /** Ends the worker, even in a busy loop. A pending step resolves as failed. */
  async close(): Promise<void> {
    this.#fail({ message: 'The script was stopped before it ended.' });
    await this.#worker.terminate();
  }

  async #step(command: Command): Promise<Step> {
    if (this.#endState) return { requests: [], state: this.#endState };
    if (this.#resolveStep) throw new Error('The previous step of the sandbox has not ended.');
    this.#worker.postMessage(JSON.stringify(command));
    const backstop = this.#startBackstop();
    const step = await new Promise<Step>((resolve) => (this.#resolveStep = resolve));
    clearInterval(backstop);
    return step;
  }

  /** QuickJS looks at the time between instructions, and a single instruction can take long. */
  #startBackstop(): NodeJS.Timeout {
    const { sliceMs } = this.#limits;
    const isOverdue = startSlice(sliceMs + BACKSTOP_GRACE_MS, this.#messages);
    return setInterval(() => {
      if (isOverdue()) this.#fail(sliceProblem(sliceMs));
    }, BACKSTOP_POLL_MS);
  }

  #fail(problem: Problem): void {
    const location = this.#file === undefined ? undefined : { file: this.#file };
    this.#finishStep({ requests: [], state: { status: 'failed', problem: { ...problem, location } } });
  }

  #finishStep(step: Step): void {
    if (this.#endState) return;
    if (step.state.status !== 'waiting') {
      this.#endState = step.state;
      void this.#worker.terminate();
    }
    this.#resolveStep?.(step);
    this.#resolveStep = undefined;
  }
}

function toWorkerReply(reply: Reply): WorkerReply {
  return 'child' in reply ? { id: reply.id, program: toProgram(reply.child) } : reply;
}
