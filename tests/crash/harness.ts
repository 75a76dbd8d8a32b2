import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { foldersInUse, git, runCli, tempFolder, writeFiles, type CliResult } from '@tasuki/test-kit';
import { expect, inject, test } from 'vitest';

declare module 'vitest' {
  interface ProvidedContext {
    /** Kill at every nth point. */
    crashStride: number;
  }
}

export interface Scene {
  /** Where the command runs. */
  repository: string;
  env: Record<string, string>;
  args: string[];
  /** Called after the kill. It runs the one command that must finish the job, and checks the result. */
  recover(): Promise<void>;
}

/** The kill switch knows writes and programs by how the product makes them, so a change there can hide them from it. */
const KINDS_OF_POINT = {
  'before a write of the checkpoint': /^before writing (checkpoint|in-place)\.json$/,
  'after a write of the checkpoint': /^after writing (checkpoint|in-place)\.json$/,
  'before another write': /^before writing (?!(checkpoint|in-place)\.json$)/,
  'after another write': /^after writing (?!(checkpoint|in-place)\.json$)/,
  'before git': /^before (?!writing ).*\bgit /,
  'after git': /^after (?!writing ).*\bgit /,
  'before another program': /^before (?!writing |.*\bgit )/,
  'after another program': /^after (?!writing |.*\bgit )/,
  'inside a program': /^inside /,
};

/** Shell code that counts a point inside an agent, a check or a git hook. */
export function crashPoint(name: string): string {
  // Once the runner is dead, a program that outlived it must not signal that group id again.
  return `if [ -n "$CRASH_POINTS" ] && [ ! -e "$CRASH_POINTS.fired" ]; then
  echo "inside ${name}" >>"$CRASH_POINTS"
  if [ "$(wc -l <"$CRASH_POINTS")" -ge "$CRASH_AT" ]; then touch "$CRASH_POINTS.fired"; kill -9 "-$CRASH_GROUP"; fi
fi`;
}

/** Adds points inside git: while it holds a ref's lock, writes a `.txt` file, or makes a commit. */
export function addPointsInsideGit(repository: string): void {
  writeFiles(join(repository, '.git'), {
    'hooks/reference-transaction': `#!/bin/sh\ncat >/dev/null\n[ "$1" = prepared ] || exit 0\n${crashPoint('a ref update')}\n`,
    'hooks/pre-commit': `#!/bin/sh\n${crashPoint('a commit')}\n`,
    'hooks/pass-through': `#!/bin/sh\n${crashPoint('the $1 filter')}\nexec cat\n`,
    'info/attributes': '*.txt filter=points\n',
  });
  for (const filter of ['smudge', 'clean']) {
    git(
      repository,
      'config',
      `filter.points.${filter}`,
      `${join(repository, '.git/hooks/pass-through')} ${filter}`,
    );
  }
}

/** Kills a new scene at each point of its run in turn, until a run gets through unharmed. */
export function sweepCrashPoints(title: string, setUp: () => Scene | Promise<Scene>): void {
  test(title, { timeout: 3_600_000 }, async () => {
    const stride = inject('crashStride');
    const kinds = new Set<string>();
    for (let at = Math.ceil(stride / 2); ; at += stride) {
      const scene = await setUp();
      const { result, point, passed } = await runUntil(scene, at);
      if (result.code !== null) {
        expect(result.code, result.stderr).toBe(0);
        expect(kindsMissingFrom(passed), 'kinds of point that a whole run did not pass').toEqual([]);
        break;
      }
      kinds.add(point.split(' ')[0]!);
      await scene.recover().catch((error: Error) => {
        error.message = `Killed at point ${at}, ${point}\n${error.message}`;
        throw error;
      });
    }
    expect([...kinds]).toEqual(
      expect.arrayContaining(stride === 1 ? ['before', 'inside', 'after'] : [expect.any(String)]),
    );
  });
}

/** Branches, worktrees, git locks and drafts of files that should not outlive a finished run. */
export function leftovers(repository: string, ownBranches: string[] = ['main']): string[] {
  const gitDir = join(repository, '.git');
  const branches = git(repository, 'for-each-ref', '--format=%(refname:short)', 'refs/heads').split('\n');
  return [
    ...branches.filter((branch) => !ownBranches.includes(branch)).map((branch) => `branch ${branch}`),
    ...(existsSync(join(gitDir, 'worktrees')) ? readdirSync(join(gitDir, 'worktrees')) : []).map(
      (name) => `worktree ${name}`,
    ),
    ...readdirSync(gitDir, { recursive: true, encoding: 'utf8' }).filter((path) =>
      /^(?!tasuki-runs\/).*\.lock$/.test(path),
    ),
    ...foldersInUse(repository),
    ...git(repository, 'ls-files', '--cached', '--others', '--exclude-standard')
      .split('\n')
      .filter((path) => path.includes('.tasuki-draft-')),
  ];
}

/** The environment that makes a runner fail at a point, the points that it has passed, and the name of that one once it has failed. */
export function killSwitch(at: number | string) {
  const points = join(tempFolder({ points: '' }), 'points');
  const passed = () => readFileSync(points, 'utf8').trimEnd().split('\n');
  return {
    env: {
      NODE_OPTIONS: `--require ${JSON.stringify(fileURLToPath(new URL('kill-switch.cjs', import.meta.url)))}`,
      CRASH_POINTS: points,
      CRASH_AT: String(at),
    },
    passed,
    firedAt: () =>
      existsSync(`${points}.fired`) ? passed().at(typeof at === 'number' ? at - 1 : -1) : undefined,
  };
}

async function runUntil(
  { repository, env, args }: Scene,
  at: number,
): Promise<{ result: CliResult; point: string; passed: string[] }> {
  const { env: switchEnv, firedAt, passed } = killSwitch(at);
  const result = await runCli(args, { cwd: repository, env: { ...env, ...switchEnv } });
  return { result, point: firedAt() ?? '', passed: passed() };
}

function kindsMissingFrom(points: string[]): string[] {
  return Object.entries(KINDS_OF_POINT)
    .filter(([, pattern]) => !points.some((point) => pattern.test(point)))
    .map(([kind]) => kind);
}
