import { join } from 'node:path';
import type { AgentCall } from '@tasuki/agent-runner';
import { openScratchWorktree } from '@tasuki/repo-integration';
import {
  isTasukiError,
  type AgentEvent,
  type AgentOutcome,
  type EventListener,
  type JournalRecord,
  type Usage,
} from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import type { WorkflowFolder } from '@tasuki/run-store';
import type { AgentWork } from './agent-request.ts';
import type { Crew } from './crew.ts';
import type { LiveCall } from './deliveries.ts';
import type { FleetSignals, Settlement } from './fleet.ts';
import type { Spending } from './spending.ts';
import { stopForOutcome, type Stop } from './stops.ts';

export interface RunContext {
  project: Project;
  folder: WorkflowFolder;
  crew: Crew;
  spending: Spending;
  record: (record: JournalRecord) => void;
  emit: EventListener;
}

export type CallContext = RunContext & FleetSignals;

/** Makes one live `agent()` call, in a worktree of its own if the script asked for that. */
export async function callAgent(
  call: LiveCall,
  work: AgentWork,
  context: CallContext,
): Promise<Settlement | Stop> {
  const { project, folder, spending, record } = context;
  const refusal = spending.refusal();
  if (refusal) return refusal;
  if (!work.isolated) return callIn(project.cwd, call, work, context);

  const { id } = call.issued;
  const name = `${folder.runId}-${id}`;
  const place = { path: join(project.pipeline.worktree.baseDir, name), branch: `worktree-${name}` };
  record({ type: 'worktree', id, ...place });
  let worktree;
  try {
    worktree = await openScratchWorktree({ ...place, cwd: project.cwd, env: project.env });
  } catch (error) {
    // Ctrl-C reaches git too, and that is no fault of the call.
    if (context.signal.aborted) return { status: 'cancelled' };
    if (!isTasukiError(error)) throw error;
    return { failure: { kind: 'worktree', message: error.message } };
  }
  try {
    return await callIn(worktree.cwd, call, work, context);
  } finally {
    // A worktree that stays is named in the report, and the answer matters more.
    await worktree.removeIfUntouched().catch(() => false);
  }
}

async function callIn(
  cwd: string,
  { issued }: LiveCall,
  work: AgentWork,
  context: CallContext,
): Promise<Settlement | Stop> {
  const { folder, crew, emit, signal, stopWaiting } = context;
  const { id: callId, label, phase } = issued;
  const candidates = crew.candidates();

  emit({ type: 'call_started', callId, label, phase });
  const startedAt = performance.now();
  const files = { logPath: folder.logOf(callId), recordDir: folder.processes };
  const onEvent = (event: AgentEvent): void => emit({ ...event, callId });
  const call = { ...work.call, ...files, cwd, candidates, signal, stopWaiting, onEvent };
  const outcome = await runMetered(call, callId, context);

  const ran = { agent: outcome.agent, durationMs: Math.round(performance.now() - startedAt) };
  if (outcome.status === 'answered') return { ...ran, value: outcome.value };
  if (outcome.status !== 'failed') return stopForOutcome(outcome);
  return { ...ran, failure: { kind: outcome.kind, message: outcome.message, raw: outcome.raw } };
}

/** Runs an agent, and charges what it spends to the script's call as it goes. */
export async function runMetered(
  call: AgentCall,
  callId: number,
  { crew, spending, record }: RunContext,
): Promise<AgentOutcome> {
  let hasReportedUsage = false;
  const spend = (usage: Usage): void => {
    hasReportedUsage = true;
    record({ type: 'spent', id: callId, usage });
    spending.add(usage);
  };
  const onEvent = (event: AgentEvent): void => {
    if (event.type === 'agent_spent') spend(event.usage);
    call.onEvent?.(event);
  };
  const outcome = await crew.runAgent({ ...call, onEvent });
  if (!hasReportedUsage) spend(outcome.usage);
  return outcome;
}
