import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runChecks, setUpAsCheck, type CommandSite } from '@tasuki/pipeline-runner/internal';
import {
  TasukiError,
  type AgentOrder,
  type BlockReason,
  type Check,
  type LaunchEnd,
} from '@tasuki/run-contracts';
import { isInside, unlessMissing } from '@tasuki/run-system';
import { encodeResult, type DutyEnd, type Job } from '../protocol.ts';
import { grantAgent, requireKnownChecks } from './grants.ts';
import type { Lease } from './lease.ts';
import type { Station } from './station.ts';

/** Where a duty is done. */
export interface Bench {
  worktree: string;
  site: CommandSite;
  lease: Lease;
}

/** What a job asks for, once this worker has agreed to it. */
export interface Duty {
  notices: string[];
  /** Whether new files are left behind, as the reports and caches of checks are. */
  trackedOnly: boolean;
  perform(bench: Bench): Promise<DutyEnd>;
  /** The end of a duty whose worktree could not be set up. */
  hindered(bench: Bench, obstacle: BlockReason): DutyEnd;
}

/** Throws if this worker will not do it. */
export function acceptDuty(job: Job, station: Station): Duty {
  return job.duty.kind === 'agent'
    ? agentDuty(job.duty.order, job, station)
    : checksDuty(job.duty.checks, station);
}

function agentDuty(order: AgentOrder, job: Job, station: Station): Duty {
  const { agent, allow, withheld } = grantAgent(station, order, job);
  const ended = ({ lease }: Bench, result: LaunchEnd['result'], log: string): DutyEnd => {
    const { usage, launches, starts } = lease.progress;
    const again = starts > 1 ? `, after ${starts - 1} that did not finish` : '';
    const heading = `\n--- on the worker ${station.name}${again}\n`;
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
        `the worker ${station.name} does not allow "${permission}" to ${agent.name}, so its calls there go without`,
    ),
    trackedOnly: false,
    hindered: (bench, { reason, detail = '' }) =>
      ended(
        bench,
        { status: 'failed', kind: 'workspace', message: `on the worker ${station.name}, ${reason}` },
        detail,
      ),
    perform: async (bench) => {
      const { site, lease } = bench;
      const logPath = site.logPathOf('agent');
      const { result } = await station.launch({
        ...order,
        agent,
        allow,
        cwd: workingFolder(bench.worktree, job.folder),
        env: site.env,
        logPath,
        recordDir: site.recordDir,
        signal: lease.signal,
        onEvent: lease.count,
        onServed: () => (lease.progress.served = true),
      });
      const isOwnFault = result.status === 'unusable';
      const told = isOwnFault
        ? { ...result, message: `on the worker ${station.name}: ${result.message}` }
        : result;
      return ended(bench, told, textOf(logPath));
    },
  };
}

function checksDuty(checks: readonly Check[], station: Station): Duty {
  requireKnownChecks(station, checks);
  return {
    notices: [],
    trackedOnly: true,
    hindered: ({ site }, obstacle) => ({ kind: 'checks', checks: [setUpAsCheck(site, obstacle)] }),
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
