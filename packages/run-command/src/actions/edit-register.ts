import { Register, type ItemAction, type ItemMove, type NewItem } from '@tasuki/register-runner';
import { filterItems } from '@tasuki/register-runner/internal';
import { exitCodes, TasukiError, type Problem } from '@tasuki/run-contracts';
import { describeFault } from '../render/error.ts';
import { counted, shortPath, table } from '../render/text.ts';
import type { Session } from '../session.ts';
import { inProject, type ProjectFlags } from './in-project.ts';

export interface RegisterFlags extends ProjectFlags {
  dryRun?: boolean;
  by?: string;
}

export type AddFlags = RegisterFlags & Omit<NewItem, 'by'>;
export type MoveFlags = RegisterFlags & Omit<ItemMove, 'action' | 'by'> & { id?: string };
export type ListFlags = ProjectFlags & Partial<Record<'status' | 'type' | 'priority', string[]>>;

export function addItem(session: Session, flags: AddFlags): Promise<number> {
  return inProject(session, flags, async (project) => {
    const { dryRun } = flags;
    const { item, files } = await new Register(project).add({ ...flags, by: actorOf(session, flags) }, flags);
    const line = `${dryRun ? 'Would add' : 'Added'} ${item.id}: ${shortPath(files[0] ?? '')}`;
    session.print(flags.json ? JSON.stringify({ dryRun, ...item, files }) : line);
    return exitCodes.completed;
  });
}

export function moveItem(session: Session, action: ItemAction, flags: MoveFlags): Promise<number> {
  return inProject(session, flags, async (project) => {
    const { id, dryRun } = flags;
    if (id === undefined)
      throw new TasukiError('invalid_input', 'no item was named', { hint: 'Add --id ID.' });
    const move = { ...flags, action, by: actorOf(session, flags) };
    const { item, files } = await new Register(project).move(id, move, flags);
    const line = `${item.id} ${dryRun ? 'would be' : 'is now'} ${item.status}.`;
    session.print(flags.json ? JSON.stringify({ dryRun, ...item, files }) : line);
    return exitCodes.completed;
  });
}

export function listItems(session: Session, flags: ListFlags): Promise<number> {
  return inProject(session, flags, async (project) => {
    const { items: all, problems } = await new Register(project).list();
    const items = filterItems(all, { statuses: flags.status, types: flags.type, priorities: flags.priority });
    const rows = items.map(({ id, status, type, priority, title }) => [id, status, type, priority, title]);
    if (flags.json) session.print(JSON.stringify({ items, ...(problems.length > 0 && { problems }) }));
    else if (rows.length > 0) session.print(table(rows));
    else if (problems.length === 0)
      session.print(all.length > 0 ? 'No item matches.' : 'The register is empty.');
    return reportProblems(session, problems);
  });
}

export function buildRegister(session: Session, flags: RegisterFlags): Promise<number> {
  return inProject(session, flags, async (project) => {
    const { dryRun } = flags;
    const { files, problems } = await new Register(project).build(flags);
    const lines = [
      `${dryRun ? 'Would write' : 'Wrote'} ${counted(files.length, 'view')}:`,
      ...files.map(shortPath),
    ];
    session.print(flags.json ? JSON.stringify({ dryRun, files, problems }) : lines.join('\n  '));
    return reportProblems(session, problems);
  });
}

function actorOf({ env }: Session, { by }: RegisterFlags): string {
  return by ?? env.USER ?? 'user';
}

function reportProblems({ tell }: Session, problems: readonly Problem[]): number {
  for (const problem of problems) tell(describeFault('error', problem));
  return problems.length > 0 ? exitCodes.failed : exitCodes.completed;
}
