import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, tempFolder } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import {
  checkRecords,
  expected,
  hasSharedData,
  NEWER,
  OLDER,
  realProject,
  schemaFaults,
  tasuki,
  worktreeFlags,
} from './shared-data.ts';

const read = (root: string, ...path: string[]) => readFileSync(join(root, ...path), 'utf8');

const AGENT = String.raw`prompt=$(cat)
path=$(printf '%s\n' "$prompt" | sed -n 's/^- .path.: .\(.*\).$/\1/p' | head -n 1)
result=$(printf '%s\n' "$prompt" | grep -o 'docs/[^ ]*/results/[^ ]*-result.md' | head -n 1)
case $prompt in *'mode: edit'*) mkdir -p "$(dirname "$path")"; echo '# Written' >"$path" ;; esac
filled=$(sed 's/_TODO_.*/approve/' "$result")
printf '%s\n' "$filled" >"$result"
`;

/** Points every command of the roster and of the providers at a fake agent. */
function useFakeAgent(root: string): void {
  const command = `sh ${join(tempFolder({ 'agent.sh': AGENT }), 'agent.sh')}`;
  const roster = git(root, 'ls-files', 'docs/ja/projects/*/pm-members.yaml');
  const { members, ...head } = parse(read(root, roster));
  writeFileSync(
    join(root, roster),
    JSON.stringify({ ...head, members: members.map((member: object) => ({ ...member, command })) }),
  );
  commitAll(root, 'Use a fake agent');
}

describe.skipIf(!hasSharedData).each([OLDER, NEWER])('project %s', { timeout: 180_000 }, (name) => {
  test('states, both ready orders and the critical path equal SpecDojo’s', async () => {
    const root = realProject(name);
    await tasuki(root, 'exec', 'refresh');
    const folder = expected(name, 'ready.json').generated_dir;
    for (const view of ['state.json', 'ready.json', 'cpm.json'])
      expect(JSON.parse(read(root, folder, view))).toEqual(expected(name, view));

    const { tasks } = JSON.parse(await tasuki(root, 'exec', 'status', '--json'));
    const states = Object.entries<{ state: string }>(expected(name, 'state.json').tasks).filter(([id]) =>
      id.startsWith('T-'),
    );
    expect(Object.fromEntries(tasks.map(({ id, state }: Record<string, string>) => [id, state]))).toEqual(
      Object.fromEntries(states.map(([id, { state }]) => [id, state])),
    );
  });

  test('a dry run selects SpecDojo’s agents and commands, and writes nothing', async () => {
    const root = realProject(name);
    const output = await tasuki(root, 'exec', 'run', '--auto', '--dry-run', '--parallel', '99');
    const selected = [...output.matchAll(/would claim: (\S+) as (\S+)\n.*Command: (.*)/g)];
    expect(selected.map(([, task, agent, command]) => ({ task, agent, command }))).toEqual(
      expected(name, 'selected-agents.json'),
    );
    expect(git(root, 'status', '--porcelain', '--ignored')).toBe('');
  });

  test('the first ready task runs to a merge, from the project’s own templates', async () => {
    const root = realProject(name);
    useFakeAgent(root);
    const start = git(root, 'rev-parse', 'HEAD');
    const {
      execution_path,
      tasks: [task],
    } = expected(name, 'ready.json');
    await tasuki(root, 'exec', 'run', '--auto', ...worktreeFlags());

    expect(git(root, 'log', '--first-parent', '--format=%s', `${start}..`)).toBe(
      `exec(${task.id}): ${task.name}`,
    );
    expect(git(root, 'status', '--porcelain')).toBe('');
    expect(checkRecords(root, start)).toMatchObject({
      'exec-plan-frontmatter': 1,
      'exec-result-frontmatter': 1,
    });
    const plan = read(root, execution_path, 'exec/plans', `${task.id}-plan.md`);
    expect(plan).toContain('## 1. このフェーズで行うこと');
    expect(plan.match(/_(?!TODO_|MISSING_|ASSUMPTION_)[A-Z][A-Z_]+_/g)).toBeNull();

    const clone = join(tempFolder(), 'clone');
    git(root, 'clone', '--quiet', root, clone);
    const { tasks } = JSON.parse(await tasuki(clone, 'exec', 'status', '--json'));
    expect(tasks).toContainEqual(expect.objectContaining({ id: task.id, state: 'done' }));
  });
});

test.skipIf(!hasSharedData)(
  'schedule build gives the newer project’s tracks, gates and milestones',
  { timeout: 180_000 },
  async () => {
    const root = realProject(NEWER);
    const folder = join(root, expected(NEWER, 'ready.json').schedule_path);
    const files = ['sch-track-launch.yaml', 'sch-track-data-flow.yaml', 'sch-milestones.yaml'];
    const graph = () => {
      const [launch, dataFlow, { milestones }] = files.map((file) => parse(read(folder, file)));
      return {
        launch: launch.tasks,
        dataFlow: dataFlow.tasks,
        milestones: Object.fromEntries(milestones.map((entry: { id: string }) => [entry.id, entry])),
      };
    };
    const specDojos = graph();
    for (const file of files) rmSync(join(folder, file));

    for (const track of ['launch', 'data-flow']) await tasuki(root, 'schedule', 'build', '--track', track);
    expect(graph()).toEqual(specDojos);
    const schemas = ['sch-track', 'sch-track', 'sch-milestones'];
    expect(files.flatMap((file, index) => schemaFaults(schemas[index]!, join(folder, file)))).toEqual([]);
  },
);
