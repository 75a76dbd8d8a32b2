import { execFileSync } from 'node:child_process';
import { basename, resolve } from 'node:path';
import { clipEnd } from '@tasuki/pipeline-runner/internal';
import { withoutRepositoryVariables } from '@tasuki/repo-integration';
import { callBlocking } from './call-blocking.ts';

type PjrItem = {
  id: string;
  title: string;
  status: string;
  type: string;
  priority: string;
  owner: string;
  description: string;
  ticket: string;
  targets?: string[];
  registered?: string;
  due?: string;
  completed?: string;
  conclusion?: string;
};

type RegisterPaths = {
  projectRegisterPath: string;
  pjrIndexPath: string;
  generatedPath: string;
  controlsGeneratedPath: string;
  projectId: string;
  registerDateTimeZone: string;
};

const LONGEST_SUBJECT = 100;

export function commitRegisterItemChanges(
  repoRoot: string,
  { id, title }: PjrItem,
  preexisting: readonly string[],
  runnerManaged: readonly string[] = [],
): { committed: boolean; sha?: string } {
  const site = { checkout: resolve(repoRoot), env: withoutRepositoryVariables(process.env) };
  const commit = callBlocking(
    'commitItemChanges',
    site,
    { id, title },
    { preexisting, managed: runnerManaged },
  );
  if (commit === undefined) return { committed: false };
  const sha = execFileSync('git', ['rev-parse', '--short', commit], { cwd: repoRoot, env: site.env });
  return { committed: true, sha: sha.toString().trim() };
}

export function registerStatePaths(
  repoRoot: string,
  { projectRegisterPath, pjrIndexPath, generatedPath, controlsGeneratedPath }: RegisterPaths,
  ticketPath?: string | null,
): string[] {
  const itemFiles = ticketPath ? [resolve(repoRoot, ticketPath)] : [];
  const [id = ''] = /^pjr-[a-z0-9]+/i.exec(basename(ticketPath ?? '')) ?? [];
  return callBlocking(
    'dirtyStatePaths',
    { checkout: resolve(repoRoot), env: process.env },
    { dir: projectRegisterPath, viewsDir: generatedPath, logsDir: controlsGeneratedPath },
    { id, files: [pjrIndexPath, ...itemFiles] },
  );
}

export function commitSubject(prefix: string, title: string): string {
  return clipEnd(prefix + title.replace(/\s+/g, ' ').trim(), LONGEST_SUBJECT);
}
