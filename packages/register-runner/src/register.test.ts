import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describeProblem } from '@tasuki/run-contracts';
import { openProject } from '@tasuki/run-options';
import { git, tempFolder, tempRepository, type FileTree } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { Register } from './register.ts';

const by = 'kim';

async function registerWith(files: FileTree = {}) {
  const inside = Object.entries(files).map(([name, text]) => [`.tasuki/register/${name}`, text]);
  const register = new Register(await openProject(tempFolder(Object.fromEntries(inside)), {}));
  const path = (name: string) => join(register.format.dir, name);
  const read = (name: string) => readFileSync(path(name), 'utf8');
  return { register, path, read, events: () => parse(read('events/pjr-0001.yaml')) };
}

const ITEM = '---\ntasuki:\n  item_type: todo\n  item_status: open\n  priority: low\n---\n\n# PJR-0001 Tea\n';

describe('an item', () => {
  test('goes through its life, with one chained event for each move', async () => {
    const { register, events } = await registerWith();
    await register.add({
      type: 'question',
      title: 'Tea?',
      description: 'Green\nor black.',
      id: 'pjr-0001',
      by,
    });
    for (const action of ['start', 'wait', 'wait', 'review'] as const)
      await register.move('PJR-0001', { action, by });
    const closing = { action: 'close', by, conclusion: 'Green.', completed: '2026-03-04' } as const;
    await register.move('pjr-0001', closing);

    expect((await register.list()).items).toMatchObject([
      {
        status: 'decided',
        title: 'Tea?',
        description: 'Green or black.',
        completed: '2026-03-04',
        conclusion: 'Green.',
      },
    ]);
    await expect(register.move('PJR-0001', { action: 'start', by })).rejects.toThrow(
      'Register item PJR-0001 has terminal status "decided". Use "register reopen" first.',
    );
    await register.move('PJR-0001', { action: 'reopen', by });
    expect((await register.find('PJR-0001')).item).toMatchObject({ status: 'open', completed: '-' });
    expect(
      events()
        .map(({ action }: { action: string }) => action)
        .join(),
    ).toBe('add,start,wait,review,close,reopen');
    expect((await register.build()).problems).toEqual([]);
  });

  test.each([
    [
      'block',
      "# mine\r\ntasuki:\r\n    item_status:   open # now\r\n    item_type: 'todo'\r\n    priority: low\r\n    owner: >\r\n      kim\r\n\r\nother: [1,2]\r\n",
    ],
    ['flow', 'tasuki: { item_type: todo,\r\n  item_status:   open, priority: low }\r\n'],
  ])('in %s style keeps every byte that a move does not need', async (_style, head) => {
    const text = `---\r\n${head}---\r\n\r\n# PJR-0001 Tea\r\n\r\nitem_status: open  \r\n`;
    const { register, read } = await registerWith({ 'pjr-0001-tea.md': text });
    await register.move('PJR-0001', { action: 'reject', by });
    expect((await register.find('PJR-0001')).item.completed).toMatch(/^\d{4}-/);
    await register.move('PJR-0001', { action: 'reopen', by });
    expect(read('pjr-0001-tea.md')).toBe(text.replace('item_status:   open', 'item_status: open'));
  });

  test.each([
    ['CR for its line ends', ITEM.replaceAll('\n', '\r')],
    ['colour codes around its heading', ITEM.replace('# PJR-0001 Tea', '\u001b[1m$&\u001b[0m')],
    ['an underlined heading', ITEM.replace('# PJR-0001 Tea', 'Tea\n===')],
  ])('with %s is read and moved', async (_, text) => {
    const { register } = await registerWith({ 'pjr-0001-tea.md': `${text}\nGreen.\n` });
    await register.move('PJR-0001', { action: 'start', by });
    expect((await register.list()).items).toMatchObject([
      { title: 'Tea', description: 'Green.', status: 'in-progress' },
    ]);
  });

  test.each([
    ['  priority: low', '  priority: low\n  due_no: 2027-01-31', '"due_on"'],
    ['tasuki:', 'tasuky:', '"tasuki" for "tasuky"'],
  ])('with a misspelt key gets a suggestion: %#', async (right, wrong, meant) => {
    const { register } = await registerWith({ 'pjr-0001-tea.md': ITEM.replace(right, wrong) });
    expect((await register.list()).problems).toMatchObject([{ hint: `Did you mean ${meant}?` }]);
  });

  test('keeps its words as text in YAML, tables and file names', async () => {
    const { register, read, path } = await registerWith();
    const title = '../a | b <img> [x](y) $& _TODO_: "q" #';
    const reason = 'no: {x}\n- \u0007\u001b[31mred | # yes';
    await register.add({ type: 'risk', title, owner: 'no', id: 'PJR-0001', by });
    await register.move('PJR-0001', { action: 'wait', by: '1', reason });

    expect(readdirSync(path('.'))).toContain('pjr-0001-a-b-img-x-y-todo-q.md');
    expect((await register.list()).items).toMatchObject([
      { title, owner: 'no', blockReason: 'no: {x} - red | # yes' },
    ]);
    const row = read('generated/pm-risk-register.md')
      .split('\n')
      .find((line) => line.includes('PJR-0001'));
    expect(row).toContain(String.raw`../a \| b \<img\> \[x\](y)`);
    expect(row?.split(/(?<!\\)\|/)).toHaveLength(14);
    expect((await register.build()).problems).toEqual([]);
  });

  test('that was written and moved by hand gets a history that agrees with it', async () => {
    const { register, events, path, read } = await registerWith({ 'pjr-0001-tea.md': ITEM });
    await register.move('PJR-0001', { action: 'start', by });
    writeFileSync(path('pjr-0001-tea.md'), read('pjr-0001-tea.md').replace('in-progress', 'waiting'));
    expect((await register.build()).problems).toMatchObject([
      { message: expect.stringContaining('its file says waiting') },
    ]);
    await register.move('PJR-0001', { action: 'review', by });
    expect(events()).toMatchObject(['migrate', 'start', 'update', 'review'].map((action) => ({ action })));
    expect((await register.build()).problems).toEqual([]);
  });

  test('never gets an event older than its last, and a list in flow style is continued', async () => {
    const first = {
      v: 1,
      id: `reg_${'0'.repeat(32)}`,
      ts: '2999-01-01T00:00:00Z',
      action: 'add',
      actor: by,
      from_status: null,
      to_status: 'open',
      reason: 'new',
      changes: [{ field: 'status', from: '', to: 'open' }],
    };
    const { register, events } = await registerWith({
      'pjr-0001-tea.md': ITEM,
      'events/pjr-0001.yaml': JSON.stringify([first]),
    });
    await register.move('PJR-0001', { action: 'start', by });
    expect(events()).toMatchObject([first, { ts: first.ts, previous_event_id: first.id }]);
  });

  test.each([
    [{ type: 'tood' }, '--type cannot be "tood"'],
    [{ title: ' \n' }, '--title must be 1 to 500 characters'],
    [{ due: '2026-02-30' }, '--due cannot be "2026-02-30"'],
    [{ id: 'PJR-OOPS' }, 'Must match PJR-XXXX'],
    [{ id: 'PJR-0001' }, 'PJR-0001 is taken'],
  ])('is refused with %o', async (fields, message) => {
    const { register, path } = await registerWith({ 'pjr-0001-tea.md': ITEM });
    await expect(register.add({ type: 'todo', title: 'Tea', by, ...fields })).rejects.toThrow(message);
    expect(readdirSync(path('.'))).toEqual(['pjr-0001-tea.md']);
  });
});

describe('the register', () => {
  test('names each broken file with its line, and still lists the rest', async () => {
    const { register } = await registerWith({
      'pjr-0001-tea.md': ITEM,
      'pjr-0002-bad.md': ITEM.replace('open', 'opn'),
      'pjr-0003-a.md': ITEM,
      'pjr-0003-b.md': ITEM,
      'pjr-0004-bare.md': '# Notes\n',
    });
    const { items, problems } = await register.list();
    expect(items.map(({ id }) => id)).toEqual(['PJR-0001']);
    expect(problems.map(describeProblem)).toEqual([
      expect.stringMatching(/pjr-0002-bad.md:4:3: tasuki.item_status cannot be "opn"/),
      expect.stringMatching(/pjr-0003-b.md: a second file for PJR-0003/),
      expect.stringMatching(/pjr-0004-bare.md:1: does not start with front matter/),
    ]);
    await expect(register.find('PJR-0002')).rejects.toThrow('cannot be "opn"');
  });

  test('finds broken chains, repeated events and histories without an item', async () => {
    const { register, path, read } = await registerWith({ 'pjr-0002-tea.md': ITEM });
    await register.add({ type: 'todo', title: 'Tea', id: 'PJR-0001', by });
    const history = read('events/pjr-0001.yaml');
    writeFileSync(path('events/pjr-0001.yaml'), history + history.replace(/ts: "\d{4}/, 'ts: "2001'));
    writeFileSync(path('events/pjr-0009.yaml'), history);
    const messages = (await register.build()).problems.map(({ message }) => message.replace(/reg_\w+/, 'ID'));
    expect(messages).toEqual([
      'PJR-0009 has events and no file',
      'the event is older than the one before it',
      'from_status must be open',
      'previous_event_id must be ID',
      'a second event ID',
      'has no event file',
    ]);
  });

  test('loses no move when several are made at once', async () => {
    const { register, events } = await registerWith({ 'pjr-0001-tea.md': ITEM });
    await Promise.all(
      ['a', 'b', 'c'].map((reason) => register.move('PJR-0001', { action: 'wait', by, reason })),
    );
    expect(events()).toHaveLength(4);
  });

  test('writes nothing in a dry run, and keeps its views out of git', async () => {
    const root = tempRepository();
    const register = new Register(await openProject(root, {}));
    await register.add({ type: 'todo', title: 'Tea', by }, { dryRun: true });
    expect(existsSync(join(root, '.tasuki'))).toBe(false);
    await register.add({ type: 'todo', title: 'Tea', id: 'PJR-0001', by });
    const untracked = git(root, 'ls-files', '--others', '--exclude-standard').split('\n');
    expect(untracked.map((path) => basename(path))).toEqual(['pjr-0001.yaml', 'pjr-0001-tea.md']);
  });
});

describe.each([
  [11, ''],
  [12, ' 2026-01-02 |'],
])('an old index with %i columns', (count, registered) => {
  const row = (id: string, status = 'open') =>
    `| ${id} | ${status} |  a \\| \`b\`  | why | todo | high | DEV |${registered} _TODO_ | - | - | - |\n`;
  const index = (rows: string) =>
    `# Index\n\n| ID |${' x |'.repeat(count - 1)}\n|${' --- |'.repeat(count)}\n${rows}\nThe end.\n`;

  test('has rows that stand in for items, and a move changes only their cells', async () => {
    const text = index(row('PJR-0002') + row('PJR-0001'));
    const { register, read, path } = await registerWith({
      'pjr-index.md': text,
      'pjr-0002-notes.md': '# Notes\n',
    });
    expect((await register.list()).items).toMatchObject([
      { id: 'PJR-0002', title: 'a \\| `b`', due: '_TODO_', registered: registered ? '2026-01-02' : '_TODO_' },
      { id: 'PJR-0001' },
    ]);
    await register.move('PJR-0002', { action: 'wait', by, reason: 'x | y' });
    expect((await register.find('PJR-0002')).item).toMatchObject({
      status: 'waiting',
      conclusion: 'waiting: x \\| y',
    });
    await register.move('PJR-0002', { action: 'review', by });
    expect(read('pjr-index.md')).toBe(index(row('PJR-0002', 'review') + row('PJR-0001')));
    expect(existsSync(path('events'))).toBe(false);
  });

  test('gets a row for a new item, and the item’s file wins over it', async () => {
    const { register, read, path } = await registerWith({ 'pjr-index.md': index(row('PJR-0002')) });
    await register.add({ type: 'note', title: 'Tea', id: 'PJR-0001', by });
    await register.move('PJR-0001', { action: 'defer', by });
    writeFileSync(path('pjr-0001-tea.md'), read('pjr-0001-tea.md').replace('deferred', 'open'));
    expect((await register.find('PJR-0001')).item.status).toBe('open');
    rmSync(path('pjr-0001-tea.md'));
    expect((await register.find('PJR-0001')).item).toMatchObject({ status: 'deferred', title: 'Tea' });
  });

  test('names a row that cannot be read, and a missing table', async () => {
    const rows = row('PJR-0001').replace('why', 'a | b') + row('PJR-2') + row('PJR-0003', 'gone');
    const { problems } = await (await registerWith({ 'pjr-index.md': index(rows) })).register.list();
    expect(problems.map(({ location }) => location?.line)).toEqual([5, 6, 7]);
    const empty = await (await registerWith({ 'pjr-index.md': '# Index\n' })).register.list();
    expect(empty.problems).toMatchObject([{ message: 'holds no table of items' }]);
  });
});
