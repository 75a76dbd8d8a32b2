import {
  filterItems,
  Register,
  type ItemAction,
  type ItemMove,
  type NewItem,
  type RegisterChange,
  type RegisterListing,
} from '@tasuki/register-runner';
import type { Problem } from '@tasuki/run-contracts';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { PROJECT_KEYS, type DryRunOption, type ProjectOptions } from '../project/options.ts';
import { projectFor } from '../project/project-for.ts';

export interface EditItemOptions extends ProjectOptions, DryRunOption {
  /** Who does this. Default: the user's name. */
  by?: string;
}

export interface AddItemOptions extends EditItemOptions, Partial<Omit<NewItem, 'title' | 'by'>> {}

export interface MoveItemOptions extends EditItemOptions, Omit<ItemMove, 'action' | 'by'> {}

export interface ListItemsOptions extends ProjectOptions {
  statuses?: readonly string[];
  types?: readonly string[];
  priorities?: readonly string[];
  /** Gives no items for a project that has no register, in place of rejecting. */
  optional?: boolean;
}

export interface ItemListing extends RegisterListing {
  /** Of all items, whether or not they match. */
  total: number;
}

const EDIT_KEYS = { ...PROJECT_KEYS, dryRun: true, by: true } as const;
const ITEM_KEYS = {
  type: true,
  description: true,
  priority: true,
  status: true,
  owner: true,
  due: true,
  id: true,
  topic: true,
} as const;

export async function addItem(title: string, options: AddItemOptions = {}): Promise<RegisterChange> {
  refuseUnknownOptions('addItem', options, { ...EDIT_KEYS, ...ITEM_KEYS });
  const { type = 'todo', description, priority, status, owner, due, id, topic, dryRun } = options;
  const item = { title, type, description, priority, status, owner, due, id, topic, by: actorOf(options) };
  return (await openRegister(options)).add(item, { dryRun });
}

export async function moveItem(
  id: string,
  action: ItemAction,
  options: MoveItemOptions = {},
): Promise<RegisterChange> {
  refuseUnknownOptions('moveItem', options, {
    ...EDIT_KEYS,
    reason: true,
    status: true,
    conclusion: true,
    completed: true,
  });
  const { reason, status, conclusion, completed, dryRun } = options;
  const move = { action, reason, status, conclusion, completed, by: actorOf(options) };
  return (await openRegister(options)).move(id, move, { dryRun });
}

/** An item that cannot be read is in `problems`, and hides no other. */
export async function listItems(options: ListItemsOptions = {}): Promise<ItemListing> {
  refuseUnknownOptions('listItems', options, {
    ...PROJECT_KEYS,
    statuses: true,
    types: true,
    priorities: true,
    optional: true,
  });
  const project = await projectFor(options);
  if (options.optional && !project.register) return { items: [], problems: [], total: 0 };
  const { items, problems } = await new Register(project).list();
  return { items: filterItems(items, options), problems, total: items.length };
}

/** Writes the register's index and views, and checks each item against its history. */
export async function buildRegister(
  options: ProjectOptions & DryRunOption = {},
): Promise<{ files: string[]; problems: Problem[] }> {
  refuseUnknownOptions('buildRegister', options, { ...PROJECT_KEYS, dryRun: true });
  return (await openRegister(options)).build({ dryRun: options.dryRun });
}

async function openRegister(options: EditItemOptions): Promise<Register> {
  return new Register(await projectFor(options, { dryRun: options.dryRun }));
}

function actorOf({ by, env = process.env }: EditItemOptions): string {
  return by ?? env.USER ?? 'user';
}
