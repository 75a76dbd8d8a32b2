import { basename } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { TasukiError } from '@tasuki/run-contracts';
import {
  firstVersion,
  listOf,
  mapping,
  parseYaml,
  splitFrontMatter,
  text as anyText,
} from '@tasuki/run-options/yaml';
import { singleLine } from '@tasuki/run-system';
import type { RegisterFormat } from '../format.ts';
import * as z from 'zod';
import { dayOf } from '../dates.ts';
import {
  CLOSED_STATUSES,
  isOneOf,
  ITEM_STATUSES,
  ITEM_TYPES,
  NONE,
  PRIORITIES,
  UNDECIDED,
  type ItemChange,
  type RegisterItem,
} from '../item.ts';
import { fieldsUnder, withFields } from './front-matter.ts';

const timestamp = z.iso.datetime({ offset: true, error: 'must be a time such as "2027-01-31T09:00:00Z"' });

const shape = {
  version: firstVersion.optional(),
  item_type: z.enum(ITEM_TYPES),
  item_status: z.enum(ITEM_STATUSES),
  priority: z.enum(PRIORITIES),
  owner: anyText.optional(),
  registered_at: timestamp.optional(),
  due_on: z.iso.date().optional(),
  completed_at: timestamp.optional(),
  block_reason: anyText.optional(),
  conclusion: anyText.optional(),
  targets: listOf(anyText).optional(),
};
const ownFields = mapping(shape);
const sharedFields = z.object(shape);

/** The id in the name of an item's file, valid or not. */
export function idInFileName(name: string): string | undefined {
  return /^(pjr-[a-z0-9]{4})(?:-.*)?\.md$/i.exec(name)?.[1]?.toUpperCase();
}

/** False for the notes that old registers keep beside a row of their index. */
export function holdsItemState(text: string): boolean {
  return splitFrontMatter(text).head.includes('item_status');
}

export async function parseItemFile(
  { id, file, text }: { id: string; file: string; text: string },
  { itemKey, sharesKey, timeZone }: RegisterFormat,
): Promise<RegisterItem> {
  const { head, body } = splitFrontMatter(text);
  if (head === '') {
    throw new TasukiError('invalid_config', 'does not start with front matter between two "---" lines', {
      location: { file, line: 1 },
      hint: '"tasuki register add" writes an item to copy from.',
    });
  }
  const fieldsSchema = sharesKey ? sharedFields : ownFields;
  const { value } = await parseYaml(head, file, z.object({ [itemKey]: fieldsSchema }));
  const fields = fieldsSchema.parse(value[itemKey]);
  const prose = withPlainHeadings(body);
  const hasNoDueDate = (): boolean => fieldsUnder(text, itemKey)?.has('due_on') === true;
  return {
    id,
    status: fields.item_status,
    title: titleOf(prose) || UNDECIDED,
    description: descriptionOf(prose) || UNDECIDED,
    type: fields.item_type,
    priority: fields.priority,
    owner: fields.owner ?? UNDECIDED,
    registered: fields.registered_at ? dayOf(fields.registered_at, timeZone) : UNDECIDED,
    due: fields.due_on ?? (hasNoDueDate() ? NONE : UNDECIDED),
    completed: fields.completed_at ? dayOf(fields.completed_at, timeZone) : NONE,
    conclusion: fields.conclusion ?? NONE,
    ticket: linkTo(file),
    blockReason: fields.block_reason,
    targets: fields.targets,
  };
}

export function changeItemFile(text: string, change: ItemChange, format: RegisterFormat): string {
  return withFields(text, format.itemKey, {
    ...(isOneOf(CLOSED_STATUSES, change.status) && change.status !== 'rejected' && format.closedItemFields),
    item_status: change.status,
    completed_at: change.completedAt,
    block_reason: change.blockReason,
    conclusion: change.conclusion,
  });
}

function linkTo(file: string): string {
  const name = basename(file, '.md');
  return `[${name.replace(/[[\]|]/g, '\\$&')}](./${name.replace(/[ ()|<>]/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`)}.md)`;
}

/** Text pasted from a terminal has colour codes, and a heading may be underlined in place of its `#`. */
function withPlainHeadings(body: string): string {
  return stripVTControlCharacters(body).replace(/^(?!#)(\S.*)\r?\n={3,}[ \t]*$/gm, '# $1');
}

function titleOf(body: string): string {
  return singleLine(/^ {0,3}#[^\S\n]+(?:PJR-\w{4}\b:?)?(.*)/im.exec(body)?.[1] ?? '');
}

/** The first paragraph below the title. Each type's template has its own heading for it. */
function descriptionOf(body: string): string {
  const paragraphs = body
    .replace(/^ {0,3}#{1,6}[^\S\n].*/gm, '')
    .split(/\n\s*\n/)
    .map(singleLine);
  const first = paragraphs.find((paragraph) => paragraph !== '' && !paragraph.startsWith('<!--')) ?? '';
  return first.startsWith(UNDECIDED) ? '' : first;
}
