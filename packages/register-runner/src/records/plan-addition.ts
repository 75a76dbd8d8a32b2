import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import { splitFrontMatter } from '@tasuki/run-options/yaml';
import { singleLine } from '@tasuki/run-system';
import type { RegisterFormat } from '../format.ts';
import { stringify } from 'yaml';
import { parseDay, timestampOf } from '../dates.ts';
import {
  CLOSED_STATUSES,
  isOneOf,
  isUnset,
  ITEM_STATUSES,
  ITEM_TYPES,
  newItemId,
  NONE,
  parseItemId,
  parseWord,
  PRIORITIES,
  UNDECIDED,
  type ItemType,
} from '../item.ts';
import { appendRow, asCells } from './index-table.ts';
import { parseItemFile } from './item-file.ts';
import { recordEvent, type RegisterPlan } from './plan-move.ts';
import { eventsFileOf, type RegisterContents } from './read-register.ts';

/** As a person types it. */
export interface NewItem {
  type: string;
  title: string;
  by: string;
  /** Markdown, of any length. */
  description?: string;
  priority?: string;
  status?: string;
  owner?: string;
  /** A day, or `-` for none. */
  due?: string;
  id?: string;
  /** The end of the file's name. Default: from the title. */
  topic?: string;
}

interface Surroundings {
  contents: RegisterContents;
  format: RegisterFormat;
  templateOf: (type: ItemType) => Promise<string | undefined>;
}

const LONGEST_TITLE = 500;
const LONGEST_TOPIC = 48;

export async function planAddition(request: NewItem, surroundings: Surroundings): Promise<RegisterPlan> {
  const { contents, format, templateOf } = surroundings;
  const type = parseWord(ITEM_TYPES, request.type, '--type');
  const id = freeId(request.id, surroundings);
  const name = `${id.toLowerCase()}-${topicOf(request) || type}`;
  const fields = { ...format.newItemFields(name), item_type: type, ...fieldsOf(request) };
  const head = stringify({ [format.itemKey]: fields }, { version: '1.1', lineWidth: 0 });
  const sections = sectionsOf(await templateOf(type), request.description?.trim(), format);
  const own = {
    file: join(format.dir, `${name}.md`),
    text: `---\n${head}---\n\n# ${id} ${titleOf(request)}\n\n${sections.trim()}\n`,
  };

  const item = await parseItemFile({ id, ...own }, format);
  const events = await recordEvent({ item }, { action: 'add', by: request.by, reason: 'item added' }, format);
  const { index } = contents;
  const row = index ? [{ ...index, text: appendRow(index.text, asCells(item)) }] : [];
  return { item, writes: [own, ...events, ...row] };
}

function freeId(asked: string | undefined, surroundings: Surroundings): string {
  const { contents, format } = surroundings;
  const id = asked === undefined ? newItemId() : parseItemId(asked);
  const isTaken =
    contents.entries.has(id) ||
    contents.problems.some((problem) => problem.id === id) ||
    existsSync(eventsFileOf(format, id));
  if (!isTaken) return id;
  if (asked === undefined) return freeId(undefined, surroundings);
  throw new TasukiError('invalid_input', `${id} is taken`, { hint: 'Leave out --id to get a free one.' });
}

function titleOf(request: NewItem): string {
  const title = singleLine(request.title);
  if (title !== '' && title.length <= LONGEST_TITLE) return title;
  throw new TasukiError('invalid_input', `--title must be 1 to ${LONGEST_TITLE} characters`, {
    hint: 'Put the details in --description.',
  });
}

function topicOf({ topic, title }: NewItem): string {
  const plain = singleLine(topic ?? title)
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase();
  return (plain.match(/[a-z0-9]+/g) ?? []).join('-').slice(0, LONGEST_TOPIC).replace(/-$/, '');
}

function fieldsOf({ status = 'open', priority = 'medium', owner = '', due = '' }: NewItem): object {
  const now = timestampOf(new Date());
  const itemStatus = parseWord(ITEM_STATUSES, status, '--status');
  return {
    item_status: itemStatus,
    priority: parseWord(PRIORITIES, priority, '--priority'),
    owner: isUnset(singleLine(owner)) ? undefined : singleLine(owner),
    registered_at: now,
    due_on: due === NONE ? null : isUnset(due) ? undefined : parseDay(due, '--due'),
    completed_at: isOneOf(CLOSED_STATUSES, itemStatus) ? now : undefined,
  };
}

/** What follows the title. The description takes the place of the first prompt to the author. */
function sectionsOf(
  template: string | undefined,
  description: string | undefined,
  format: RegisterFormat,
): string {
  const { sections } = format.wording;
  const form = template
    ? splitFrontMatter(template).body.replace(/^\s*# .*/, '')
    : `## ${sections.description}\n\n${UNDECIDED}\n\n## ${sections.conditions}\n\n- ${UNDECIDED}`;
  if (!description) return form;
  const prompt = new RegExp(`^${UNDECIDED}.*`, 'm');
  return prompt.test(form) ? form.replace(prompt, () => description) : `${description}\n\n${form.trim()}`;
}
