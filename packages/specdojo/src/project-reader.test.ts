import { join } from 'node:path';
import { nativeReader, openProject, type ProjectChoice, type ProjectReader } from '@tasuki/run-options';
import { cleanEnvironment, git, specDojoProject, tempRepository } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { specDojoReader } from './index.ts';

const OWN_FILES = {
  '.tasuki/config.yaml': 'agents: { solo: { command: cat } }\n',
  '.tasuki/tasks.yaml': 'tasks: [{ id: own, prompt: Write. }]\n',
};

const KINDS: { kind: string; make: () => string; readerOf: (root: string) => ProjectReader }[] = [
  { kind: 'native', make: () => tempRepository(OWN_FILES), readerOf: () => nativeReader },
  { kind: 'SpecDojo', make: () => specDojoProject({ files: OWN_FILES }), readerOf: specDojoReader },
];

describe.for(KINDS)('the reader of a $kind project', ({ make, readerOf }) => {
  const open = (choice?: ProjectChoice, root = make()) =>
    readerOf(root).open(root, cleanEnvironment(), choice);

  test('gives tasks that an agent can take, and writes nothing', async () => {
    const { root, checkout, schedule, output } = await open();
    const [node] = await schedule.readNodes();
    expect(node?.task?.resolve({})).toMatchObject({ id: node?.id, executors: [{ name: 'solo' }] });
    expect(output).toEqual(readerOf(root).output);
    expect(git(checkout, 'status', '--porcelain', '--ignored')).toBe('');
  });

  test.for([{ oneOff: true }, { task: 'own' }])(
    'keeps the events of a one-off task out of git, given %j',
    async (choice) => {
      const { schedule, runsDir } = await open(choice);
      expect(schedule).toMatchObject({ eventsInGit: false, eventsDir: join(runsDir, 'events') });
      expect(await schedule.readNodes()).toMatchObject([{ id: 'own' }]);
    },
  );

  test('refuses an agent, a project and a deliverable that it does not have', async () => {
    const { agentSelector, schedule } = await open();
    expect(() => agentSelector.assign({ id: 'a', mode: 'edit' }, { executor: 'nobody' })).toThrow('nobody');
    expect(() => schedule.deliverable('nothing', 'stem')).toThrow(
      expect.objectContaining({ code: 'not_found' }),
    );
    await expect(open({ project: 'nowhere' })).rejects.toThrow('--project');
  });

  test('has an upkeep that writes nothing in a dry run, and leaves nothing to rebuild after a real one', async () => {
    const { checkout, schedule } = await open();
    const context = (dryRun: boolean) => ({ dryRun, report: () => {} });
    for (const { run } of schedule.upkeep.cycleSteps(context(true))) await run();
    expect(git(checkout, 'status', '--porcelain', '--ignored')).toBe('');

    for (const { run } of schedule.upkeep.cycleSteps(context(false))) await run();
    expect(await schedule.upkeep.rebuild(context(false))).toBe(false);
    expect(schedule.upkeep.warnings()).toEqual([]);
  });

  test('has a register with a column for each field, and leaves a plan without references as it is', async () => {
    const { register, records } = await open();
    expect(register?.wording.columns).toHaveLength(12);
    expect(records.expandReferences('Write the FAQ.')).toBe('Write the FAQ.');
  });
});

test('run-options refuses a SpecDojo project, and names the import that opens it', async () => {
  await expect(openProject(join(specDojoProject(), 'docs'), {})).rejects.toMatchObject({
    code: 'invalid_input',
    message: 'this is a SpecDojo project, which run-options cannot open',
    hint: expect.stringContaining('Import openProject from @tasuki/operations.'),
  });
});
