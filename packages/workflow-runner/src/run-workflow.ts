import { RunSupervisor } from '@tasuki/pipeline-runner/supervisor';
import { TasukiError } from '@tasuki/run-contracts';
import type { WorkflowFolder } from '@tasuki/run-store';
import {
  describeOwner,
  makeRunsDir,
  moveRunData,
  refuseUnknownOptions,
  tryLock,
  type Lock,
} from '@tasuki/run-system';
import type { Sandbox } from '@tasuki/workflow-sandbox';
import { WorkflowAttempt, type AttemptHost } from './attempt/attempt.ts';
import { provideAgents } from './attempt/agent-provider.ts';
import { findRun, planResume, planRun, type Plan } from './attempt/plan.ts';
import { requireAgent } from './attempt/require-agent.ts';
import { withSandbox } from './attempt/with-sandbox.ts';
import { withWorkers } from './attempt/with-workers.ts';
import type { WorkflowSource } from './catalog/catalog.ts';
import { RESUME_OPTIONS, WORKFLOW_OPTIONS, type ResumeOptions, type WorkflowOptions } from './options.ts';
import type { WorkflowReport } from './report.ts';

/** Starts a new run. Rejects with a `TasukiError` only when the input is refused, before any call. */
export async function runWorkflow(
  source: WorkflowSource,
  options: WorkflowOptions = {},
): Promise<WorkflowReport> {
  refuseUnknownOptions('runWorkflow', options, WORKFLOW_OPTIONS);
  await moveRunData(options.cwd);
  return withSandbox(async (sandbox) => {
    const planned = await planRun(source, options);
    if (!options.runAgent) requireAgent(planned);
    return withWorkers(planned, options, async (plan) => {
      const host = hostFor(plan, sandbox, options);
      await host.admit?.(plan, host.signal);
      await plan.project.workers?.ready(host.signal);
      makeRunsDir(plan.project);
      return whileLocked(plan.folder, 'workflow run', (lock) =>
        WorkflowAttempt.run(plan, { ...host, signal: lock.heedStopRequests(host.signal) }),
      );
    });
  });
}

/** Runs a recorded run's script again from the top, with the recorded results that still hold. */
export async function resumeWorkflow(runId: string, options: ResumeOptions = {}): Promise<WorkflowReport> {
  refuseUnknownOptions('resumeWorkflow', options, RESUME_OPTIONS);
  await moveRunData(options.cwd);
  return withSandbox((sandbox) => {
    const folder = findRun(runId, options);
    return whileLocked(folder, 'workflow resume', async (lock) => {
      const signal = lock.heedStopRequests(options.signal);
      return withWorkers(await planResume(folder, options), options, async (plan) => {
        const host = hostFor(plan, sandbox, { ...options, signal });
        await host.admit?.(plan, signal);
        return WorkflowAttempt.run(plan, host);
      });
    });
  });
}

function hostFor(
  { project, settings, history }: Plan,
  sandbox: Sandbox,
  { runAgent, commands, onEvent, signal, admit, ask }: WorkflowOptions,
): AttemptHost {
  const { budget, maxCostUsd, wait } = settings;
  const supervisor = new RunSupervisor(
    project,
    { budget, maxCostUsd, wait },
    { runAgent, commands, onEvent, spent: history.spent },
  );
  const agents = provideAgents(project, settings, runAgent !== undefined);
  // A stand-in names its own costs, and a real runner refuses a call whose cost it cannot know.
  if (maxCostUsd !== undefined && !runAgent) supervisor.requirePrices(agents.candidates());
  return { sandbox, agents, supervisor, emit: onEvent ?? (() => {}), signal, admit, ask };
}

async function whileLocked<T>(
  folder: WorkflowFolder,
  actor: string,
  work: (lock: Lock) => Promise<T>,
): Promise<T> {
  const { lock, owner } = await tryLock(folder.lock, { actor });
  if (!lock) {
    throw new TasukiError('busy', `run ${folder.runId} is still going, in ${describeOwner(owner)}`, {
      hint: 'Wait for it to end, or stop it with "tasuki runs cancel".',
    });
  }
  try {
    return await work(lock);
  } finally {
    lock.release();
  }
}
