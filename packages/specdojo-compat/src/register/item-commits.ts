import { basename, resolve } from 'node:path';
import { clipEnd } from '@tasuki/pipeline-runner/internal';
import { commitItemChangesPlan, dirtyStatePathsPlan } from '@tasuki/register-runner/internal';
import { runPlanSync, withoutRepositoryVariables, type GitPlan } from '@tasuki/repo-integration';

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
  const commit = runPlanSync(
    commitItemChangesPlan(site, { id, title }, { preexisting, managed: runnerManaged }),
  );
  if (commit === undefined) return { committed: false };
  return { committed: true, sha: runPlanSync(shortNameOf(commit, site)) };
}

function* shortNameOf(
  commit: string,
  { checkout, env }: { checkout: string; env: NodeJS.ProcessEnv },
): GitPlan<string> {
  return (yield [{ cwd: checkout, env }, ['rev-parse', '--short', commit]]).stdout.trim();
}

export function registerStatePaths(
  repoRoot: string,
  { projectRegisterPath, pjrIndexPath, generatedPath, controlsGeneratedPath }: RegisterPaths,
  ticketPath?: string | null,
): string[] {
  const itemFiles = ticketPath ? [resolve(repoRoot, ticketPath)] : [];
  const [id = ''] = /^pjr-[a-z0-9]+/i.exec(basename(ticketPath ?? '')) ?? [];
  return runPlanSync(
    dirtyStatePathsPlan(
      { checkout: resolve(repoRoot), env: process.env },
      { dir: projectRegisterPath, viewsDir: generatedPath, logsDir: controlsGeneratedPath },
      { id, files: [pjrIndexPath, ...itemFiles] },
    ),
  );
}

export function commitSubject(prefix: string, title: string): string {
  return clipEnd(prefix + title.replace(/\s+/g, ' ').trim(), LONGEST_SUBJECT);
}
