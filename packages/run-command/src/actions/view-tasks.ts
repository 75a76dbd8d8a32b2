import { providerPool } from '@tasuki/pipeline-runner';
import { exitCodes, providerOf } from '@tasuki/run-contracts';
import { openProject, type Project } from '@tasuki/run-options';
import { describeOwner, lockOwner, slotOwners, type LockOwner } from '@tasuki/run-system';
import { Board, listStatuses, writeViews } from '@tasuki/schedule-runner';
import { join } from 'node:path';
import { countStates, describeStatuses } from '../render/task-report.ts';
import { counted, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import { requireTasks } from './require-tasks.ts';

interface ViewFlags {
  json?: boolean;
}

interface Pool {
  name: string;
  /** `null`: no limit. */
  limit: number | null;
  holders: LockOwner[];
}

export async function status(session: Session, { json }: ViewFlags): Promise<number> {
  const tasks = listStatuses(await openBoard(session));
  if (json) session.print(JSON.stringify({ tasks }));
  else if (tasks.length === 0)
    session.tell('No tasks yet. Write them in .tasuki/tasks.yaml, or run one with "tasuki task".');
  else session.print(`${describeStatuses(tasks)}\n${countStates(tasks)}`);
  return exitCodes.completed;
}

export async function validate(session: Session, { json }: ViewFlags): Promise<number> {
  const board = requireTasks(await openBoard(session));
  const warnings = listStatuses(board).flatMap(({ id, changed, reason }) =>
    changed ? `${id}: ${reason}` : [],
  );
  for (const warning of warnings) session.tell(`warning: ${warning}`);
  const tasks = board.tasks.length;
  session.print(json ? JSON.stringify({ ok: true, tasks, warnings }) : `ok: ${counted(tasks, 'task')}`);
  return exitCodes.completed;
}

export async function refresh(session: Session, { json }: ViewFlags): Promise<number> {
  const files = await writeViews(await openBoard(session));
  session.print(json ? JSON.stringify({ files }) : files.map(shortPath).join('\n'));
  return exitCodes.completed;
}

export async function slots(session: Session, { json }: ViewFlags): Promise<number> {
  const pools = poolsOf(await openProject(session.cwd, session.env));
  const lines = pools.flatMap(({ name, limit, holders }) => [
    `${name}: ${holders.length}/${limit ?? 'no limit'}`,
    ...holders.map((owner) => `  ${describeOwner(owner)}${owner.label ? ` for ${owner.label}` : ''}`),
  ]);
  session.print(json ? JSON.stringify({ pools }) : lines.join('\n'));
  return exitCodes.completed;
}

function poolsOf(project: Project): Pool[] {
  const holdersOf = (pool: string): LockOwner[] => slotOwners(pool).map(({ owner }) => owner);
  const runner = lockOwner(join(project.schedule.locksDir, 'exec-run.lock'));
  const capped = project.roster.filter(({ spec }) => spec.concurrency !== undefined);
  return [
    { name: 'exec run', limit: 1, holders: runner ? [runner] : [] },
    ...[...new Map(capped.map(({ spec }) => [providerOf(spec), spec]))].map(([provider, spec]) => ({
      name: `provider ${provider}`,
      limit: spec.concurrency ?? null,
      holders: holdersOf(providerPool(project, spec)),
    })),
    {
      name: 'checks',
      limit: project.pipeline.checkConcurrency ?? null,
      holders: holdersOf(join(project.schedule.locksDir, 'checks')),
    },
  ];
}

async function openBoard({ cwd, env }: Session): Promise<Board> {
  return Board.open(await openProject(cwd, env));
}
