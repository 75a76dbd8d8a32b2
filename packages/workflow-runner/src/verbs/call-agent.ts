import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { openScratchWorktree, type Folder } from '@tasuki/repo-integration';
import { isTasukiError, type AgentEvent, type FileAccess } from '@tasuki/run-contracts';
import { followLinks, isInside } from '@tasuki/run-system';
import type { CallContext } from '../attempt/run-context.ts';
import { refusalBy, stopForOutcome, type Stop } from '../attempt/stops.ts';
import type { LiveCall, Settlement } from '../replay/deliveries.ts';
import type { AgentWork } from './work.ts';

/** Makes one live `agent()` call, in a worktree of its own if the script asked for that. */
export async function callAgent(
  call: LiveCall,
  work: AgentWork,
  context: CallContext,
): Promise<Settlement | Stop> {
  const { project, folder, supervisor, remote, record } = context;
  const refusal = remote?.isOpen(call.issued.id) ? undefined : refusalBy(supervisor);
  if (refusal) return refusal;
  if (!work.isolated) return callIn({ cwd: project.cwd }, call, work, context);

  const { id } = call.issued;
  const name = `${folder.runId}-${id}`;
  const fresh = { path: join(project.pipeline.worktree.baseDir, name), branch: `worktree-${name}` };
  const earlier = context.worktrees.get(id);
  const place = earlier && existsSync(earlier.path) ? earlier : fresh;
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
    const { path: top } = worktree;
    const onAccess = (access: FileAccess): void => {
      const seen = inCheckout(access, top, project.checkout);
      if (seen) context.onAccess(seen);
    };
    return await callIn(worktree, call, work, { ...context, onAccess });
  } finally {
    // A worktree that stays is named in the report, and the answer matters more.
    await worktree.removeIfUntouched().catch(() => false);
  }
}

/** What an isolated agent reads stands for the checkout's file of that name. What it writes is not the checkout's. */
function inCheckout(access: FileAccess, worktree: string, checkout: string): FileAccess | undefined {
  if (access.kind === 'write') return undefined;
  if (access.kind === 'unseen') return { ...access, writes: false };
  // A program may name its files by their real path.
  const top = isInside(worktree, access.path) ? worktree : followLinks(worktree);
  return { ...access, path: join(checkout, relative(top, access.path)) };
}

async function callIn(
  { cwd, folder: own }: { cwd: string; folder?: Folder },
  { issued }: LiveCall,
  work: AgentWork,
  context: CallContext,
): Promise<Settlement | Stop> {
  const { folder, agents, supervisor, remote, record, emit, signal, stopWaiting, onAccess } = context;
  const { id: callId, label, phase } = issued;
  const candidates = agents.candidates();

  emit({ type: 'call_started', callId, label, phase });
  const startedAt = performance.now();
  const files = { logPath: folder.logOf(callId), recordDir: folder.processes };
  const onEvent = (event: AgentEvent): void => emit({ ...event, callId });
  const onWorker = await remote?.prepare(issued, work, cwd, own);
  const outcome = await supervisor.runAgent({
    ...work.call,
    ...files,
    cwd,
    site: onWorker?.site,
    candidates,
    signal,
    stopWaiting,
    isUnderWay: remote?.isOpen(callId),
    onEvent,
    onAccess,
    onSpent: (usage) => record({ type: 'spent', id: callId, usage }),
  });
  if (!outcome.accessReported && outcome.launches > 0)
    onAccess({ kind: 'unseen', writes: !remote && (work.call.allow ?? []).some((name) => name !== 'web') });
  // A cap may have been spent while the call waited for its provider's slot.
  const refusal = outcome.status === 'cancelled' && !stopWaiting.aborted && refusalBy(supervisor);
  if (refusal) return refusal;

  const ran = { agent: outcome.agent, durationMs: Math.round(performance.now() - startedAt) };
  if (outcome.status === 'answered')
    return onWorker?.failure ? { ...ran, failure: onWorker.failure } : { ...ran, value: outcome.value };
  if (outcome.status !== 'failed') return stopForOutcome(outcome);
  return { ...ran, failure: { kind: outcome.kind, message: outcome.message, raw: outcome.raw } };
}
