import type { ItemAction } from '@tasuki/register-runner';
import type { Command } from 'commander';
import type { AddFlags, ListFlags, MoveFlags, RegisterFlags } from '../actions/register/edit-register.ts';
import type { Perform } from '../session.ts';
import { withExamples } from './help.ts';
import { commaList } from './parsers.ts';
import { addProjectFlag } from './run-flags.ts';

const MOVES: Record<ItemAction, string> = {
  start: 'mark an item as being worked on',
  wait: 'mark an item as waiting for something',
  review: 'mark an item as ready for a person to look at',
  close: 'close an item as done or decided',
  reject: 'close an item that will not be done',
  defer: 'put an item off',
  reopen: 'open a closed or deferred item again',
};

const actions = (): Promise<typeof import('../actions/register/edit-register.ts')> =>
  import('../actions/register/edit-register.ts');

export function addRegisterCommands(program: Command, perform: Perform): void {
  const register = program.command('register').description('keep the register of open items');
  addAdd(register, perform);
  addList(register, perform);
  for (const action of Object.keys(MOVES) as ItemAction[]) addMove(register, action, perform);
  withExamples(writing(register.command('build')), 'register build')
    .description('write the index and the views, and check each item against its history')
    .action((flags: RegisterFlags) => perform(async (session) => (await actions()).build(session, flags)));
}

function addAdd(register: Command, perform: Perform): void {
  const add = register
    .command('add')
    .description('add an item')
    .requiredOption('--title <text>', 'one line')
    .option('--type <type>', 'todo, issue, change-request, question, risk, decision or note', 'todo')
    .option('--description <text>', 'what an agent or a person needs to know, in Markdown')
    .option('--priority <level>', 'high, medium or low (default: medium)')
    .option('--status <status>', 'the status to start in (default: open)')
    .option('--owner <name>', 'a person, a role or an agent')
    .option('--due <date>', 'a date such as 2027-01-31, or - for none')
    .option('--id <id>', 'an id such as PJR-7K2M (default: a free one)')
    .option('--topic <words>', 'the end of the file’s name (default: from the title)')
    .option('--by <actor>', 'who does this (default: your user name)');
  withExamples(
    writing(add),
    'register add --type issue --title "Login fails on Safari" --priority high',
  ).action((flags: AddFlags) => perform(async (session) => (await actions()).add(session, flags)));
}

function addList(register: Command, perform: Perform): void {
  const list = register
    .command('list')
    .description('list the items')
    .option('--status <list>', 'only those with one of these statuses', commaList)
    .option('--type <list>', 'only those of one of these types', commaList)
    .option('--priority <list>', 'only those with one of these priorities', commaList);
  withExamples(reading(list), 'register list --status waiting,review').action((flags: ListFlags) =>
    perform(async (session) => (await actions()).list(session, flags)),
  );
}

function addMove(register: Command, action: ItemAction, perform: Perform): void {
  const move = register
    .command(action)
    .description(MOVES[action])
    .argument('[id]', 'the same as --id')
    .option('--id <id>', 'the item')
    .option('--by <actor>', 'who does this (default: your user name)')
    .option('--reason <text>', 'why');
  if (action === 'close') move.option('--status <status>', 'done or decided (default: by the item’s type)');
  if (action === 'reopen') move.option('--status <status>', 'the status to go back to (default: open)');
  if (['close', 'reject', 'defer'].includes(action))
    move.option('--conclusion <text>', 'the result, in a sentence');
  if (['close', 'reject'].includes(action))
    move.option('--completed <date>', 'a date or a time (default: now)');
  withExamples(writing(move), `register ${action} --id PJR-7K2M`).action(
    (id: string | undefined, flags: MoveFlags) =>
      perform(async (session) => (await actions()).move(session, action, { id, ...flags })),
  );
}

function writing(command: Command): Command {
  return reading(command.option('--dry-run', 'check it; write nothing'));
}

function reading(command: Command): Command {
  return addProjectFlag(command).option('--json', 'print one JSON value');
}
