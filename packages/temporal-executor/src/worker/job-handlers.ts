import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  runChecks,
  setUpAsCheck,
  withProgramFound,
  type CommandSite,
} from '@tasuki/pipeline-runner/internal';
import {
  TasukiError,
  type AgentOrder,
  type BlockReason,
  type Check,
  type LaunchEnd,
} from '@tasuki/run-contracts';
import { isInside, unlessMissing } from '@tasuki/run-system';
import { encodeResult, type JobEnd, type WorkerJob } from '../protocol.ts';
import { grantAgent, requireKnownChecks } from './grants.ts';
import type { Lease } from './lease.ts';
import type { WorkerContext } from './context.ts';

/** Where a job is done. */
interface JobContext {
  worktree: string;
  site: CommandSite;
  lease: Lease;
}

/** What a job asks for, once this worker has agreed to it. */
export interface JobHandler {
  notices: string[];
  /** Whether new files are left behind, as the reports and caches of checks are. */
  trackedOnly: boolean;
  perform(context: JobContext): Promise<JobEnd>;
  /** The end of a job whose worktree could not be set up. */
  setUpFailed(context: JobContext, blockReason: BlockReason): JobEnd;
}

/** Throws if this worker will not do it. */
export function handlerFor(job: WorkerJob, worker: WorkerContext): JobHandler {
  return job.duty.kind === 'agent'
    ? agentHandler(job.duty.order, job, worker)
    : checksHandler(job.duty.checks, worker);
}

function agentHandler(order: AgentOrder, job: WorkerJob, worker: WorkerContext): JobHandler {
  const { agent, allow, withheld } = grantAgent(worker, order, job);
  const ended = ({ lease }: JobContext, result: LaunchEnd['result'], log: string): JobEnd => {
    const { usage, launches, starts } = lease.progress;
    const again = starts > 1 ? `, after ${starts - 1} that did not finish` : '';
    const heading = `\n--- on the worker ${worker.name}${again}\n`;
    return {
      kind: 'agent',
      result: encodeResult(result),
      agent: agent.name,
      usage,
      launches,
      log: heading + log,
    };
  };
  return {
    notices: withheld.map(
      (permission) =>
        `the worker ${worker.name} does not allow "${permission}" to ${agent.name}, so its calls there go without`,
    ),
    trackedOnly: false,
    setUpFailed: (context, { reason, detail = '' }) =>
      ended(
        context,
        { status: 'failed', kind: 'workspace', message: `on the worker ${worker.name}, ${reason}` },
        detail,
      ),
    perform: async (context) => {
      const { site, lease } = context;
      const logPath = site.logPathOf('agent');
      const { result } = await worker.launch({
        ...order,
        agent: withProgramFound(agent, worker.repo.env, site.env ?? {}),
        allow,
        cwd: workingFolder(context.worktree, job.folder),
        env: site.env,
        logPath,
        recordDir: site.recordDir,
        signal: lease.signal,
        onEvent: lease.count,
        onServed: () => (lease.progress.served = true),
      });
      const isOwnFault = result.status === 'unusable';
      const told = isOwnFault
        ? { ...result, message: `on the worker ${worker.name}: ${result.message}` }
        : result;
      return ended(context, told, textOf(logPath));
    },
  };
}

function checksHandler(checks: readonly Check[], worker: WorkerContext): JobHandler {
  requireKnownChecks(worker, checks);
  return {
    notices: [],
    trackedOnly: true,
    setUpFailed: ({ site }, blockReason) => ({ kind: 'checks', checks: [setUpAsCheck(site, blockReason)] }),
    perform: async ({ site, worktree }) => {
      const pipeline = { ...site.pipeline, settings: { ...site.pipeline.settings, checks } };
      const runs = await runChecks({ ...site, pipeline }, () => worktree, 'check');
      return {
        kind: 'checks',
        checks: runs.map(({ result: { logPath, ...result }, durationMs }) => ({
          ...result,
          durationMs,
          log: textOf(logPath),
        })),
      };
    },
  };
}

/** A folder that holds no tracked file is in no commit. */
function workingFolder(worktree: string, folder: string): string {
  const path = join(worktree, folder);
  if (!isInside(worktree, path))
    throw new TasukiError('no_worker', `the folder ${folder} is outside the repository`);
  mkdirSync(path, { recursive: true });
  return path;
}

function textOf(logPath: string): string {
  return unlessMissing(() => readFileSync(logPath, 'utf8')) ?? '';
}
