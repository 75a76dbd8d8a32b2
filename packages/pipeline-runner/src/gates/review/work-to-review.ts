import { posix } from 'node:path';
import {
  anonymousCommit,
  readDiff,
  requireTip,
  snapshotFiles,
  treeWithSome,
  type Checkout,
} from '@tasuki/repo-integration';
import { isTasukiError, type AgentSpec, type Checkpoint } from '@tasuki/run-contracts';
import { repositoriesOf, snapshotsOf, worktreesOf } from '@tasuki/run-state-machine';
import { destinationOf, type PipelineContext } from '../../pipeline-context.ts';
import { PROJECT, qualified } from '../../workspaces/names.ts';
import type { Reviewed } from './ask-reviewer.ts';
import { scriptsRunBy, steersAgents, type RuleFile } from './project-rules.ts';
import { splitDiff } from './split-diff.ts';

/** The work in one repository, between two commits or trees. */
interface Span {
  name: string;
  checkout: Checkout;
  from: string;
  to: string;
}

export interface WorkToReview {
  /** The project's is last. */
  spans: Span[];
  /** The commit that the work sits on, if there is one. */
  parent?: string;
  /** Where the project's rules are read. */
  rulesAt: string;
}

export const MOST_PARTS = 25;
const LOCK_FILE = /(^|\/)([\w-]+\.lock|[\w-]+-lock\.(json|yaml)|npm-shrinkwrap\.json|go\.sum)$/;

/** Without the task's records, since a result is the executor's own account. */
export function filesToReview({ workspace, records, checkpoint }: Reviewed): string[] {
  const leftInPlace = worktreesOf(checkpoint()) ? [] : (checkpoint().inherited ?? []);
  return [...new Set([...workspace.change().files, ...leftInPlace])].filter((path) => !records.roleOf(path));
}

export async function workToReview(attempt: Reviewed): Promise<WorkToReview> {
  const files = new Set(filesToReview(attempt));
  const work = await wholeWork(attempt);
  for (const span of work.spans)
    span.to = await treeWithSome(span.checkout, span, (path) => files.has(qualified(span.name, path)));
  return work;
}

/** The diff, in parts that each fit into one call. Nothing if it has too many. */
export async function diffInParts({ spans }: WorkToReview): Promise<string[] | undefined> {
  try {
    const whole = splitDiff(await diffOf(spans));
    const parts = whole.length === 1 ? whole : splitDiff(await diffOf(spans, isLockFile));
    return parts.length <= MOST_PARTS ? parts : undefined;
  } catch (error) {
    if (isTasukiError(error) && error.message.includes('is larger than the limit')) return undefined;
    throw error;
  }
}

/**
 * The project's files with the work, for the reviewer's folder. The executor must not instruct its own reviewer, so
 * the rules, the agents' settings and the reviewer's own script are `putBack` as they were.
 */
export async function commitToRead(
  { pipeline, settings }: Reviewed,
  { spans, parent }: WorkToReview,
  { rules, agents }: { rules: readonly RuleFile[]; agents: readonly AgentSpec[] },
): Promise<{ commit: string; putBack: string[] }> {
  const scripts = agents.flatMap(({ command = '' }) => scriptsRunBy(command));
  const named = new Set([
    ...rules.map(({ path }) => path),
    ...scripts.map((script) => posix.join(settings.folder ?? '', script)),
  ]);
  const { from = '', to = '' } = spans.at(-1) ?? {};
  const putBack: string[] = [];
  const tree = await treeWithSome(pipeline.checkout, { from, to }, (path) => {
    if (!steersAgents(path) && !named.has(path)) return true;
    putBack.push(path);
    return false;
  });
  return { commit: await anonymousCommit(pipeline.checkout, tree, parent), putBack };
}

/** Files that `isOnlyNamed` picks get one line each. */
export async function diffOf(
  spans: readonly Span[],
  isOnlyNamed?: (path: string) => boolean,
): Promise<string> {
  let [text, named] = ['', ''];
  for (const span of spans) {
    const { name, checkout, from } = span;
    if (spans.length > 1) text += `In the repository ${name}:\n`;
    const isShown = (path: string): boolean => {
      if (!isOnlyNamed?.(path)) return true;
      named += `The lock file ${JSON.stringify(path)} has changed. Its diff is left out.\n`;
      return false;
    };
    const to = isOnlyNamed ? await treeWithSome(checkout, span, isShown) : span.to;
    text += await readDiff(checkout.cwd, { range: `${from}..${to}`, env: checkout.env });
  }
  return text + named;
}

export function spansOf(pipeline: PipelineContext, checkpoint: Checkpoint): Span[] {
  return repositoriesOf(checkpoint).map(({ name, base = '', work }) => ({
    name,
    checkout: destinationOf(pipeline, name).repo,
    from: base,
    to: work?.commit ?? base,
  }));
}

export function isLockFile(path: string): boolean {
  return LOCK_FILE.test(path);
}

async function wholeWork({ pipeline, checkpoint }: Reviewed): Promise<WorkToReview> {
  const project = worktreesOf(checkpoint())?.project;
  if (project) {
    const rulesAt = await requireTip(destinationOf(pipeline, PROJECT).repo, project.target);
    return { spans: spansOf(pipeline, checkpoint()), parent: project.base, rulesAt };
  }
  const { checkout } = pipeline;
  const { head, tree = '' } = snapshotsOf(checkpoint()) ?? {};
  // What an earlier run left in the checkout is in the snapshot, and has not passed a review.
  const from = (checkpoint().inherited?.length && head) || tree;
  const spans = [{ name: PROJECT, checkout, from, to: await snapshotFiles(checkout) }];
  return { spans, parent: head, rulesAt: from };
}
