import * as z from 'zod';

const obstacleSchema = z.looseObject({ cause: z.string(), reason: z.string() });
const stageSchema = z.looseObject({ status: z.string(), obstacle: obstacleSchema.optional() });
const repositorySchema = z.looseObject({ sealed: z.boolean(), merge: z.looseObject({ status: z.string() }) });

/** Only what version 2 has moved or renamed. The rest passes through, to be checked as version 2. */
const firstVersionSchema = z.looseObject({
  version: z.literal(1),
  task: z.looseObject({}),
  land: z.string(),
  stages: z.record(z.string(), stageSchema),
  repositories: z.array(repositorySchema),
  remote: z.looseObject({}).optional(),
  briefing: z.array(obstacleSchema),
  checks: z.array(z.looseObject({ id: z.string() })),
});

/** Version 1 kept a workflow task's own checks only as results, under these ids and with this deadline. */
const OWN_CHECK = { id: /^script-\d+$/, timeoutMs: 30 * 60_000 };

/**
 * A stored checkpoint in the current version's shape. Passes are not carried over, since version 1's
 * checks could see the user's own packages: they run again before the work lands.
 */
export function upgradeCheckpoint(stored: unknown, context: z.RefinementCtx): unknown {
  if ((stored as { version?: unknown } | null)?.version !== 1) return stored;
  const { data, error } = firstVersionSchema.safeParse(stored);
  if (!data) {
    for (const { path, message } of error.issues) context.addIssue({ code: 'custom', path, message });
    return stored;
  }
  const { task, land, stages, repositories, takenOver, remote, inPlace, briefing, checks } = data;
  const extras = repositories.map(({ sealed, merge, ...rest }) => ({
    ...rest,
    ownedByRunner: sealed,
    merge: land === 'branch' && merge.status === 'merged' ? { ...merge, onBranch: true } : merge,
  }));
  const project = extras.pop();
  const ownChecks = checks
    .filter(({ id }) => OWN_CHECK.id.test(id))
    .map((check) => ({ ...check, timeoutMs: OWN_CHECK.timeoutMs }));
  return {
    ...data,
    version: 2,
    task: ownChecks.length > 0 ? { ...task, checks: ownChecks } : task,
    stages: Object.fromEntries(
      Object.entries(stages).map(([name, stage]) => [name, { ...stage, verdict: verdictOf(name, stage) }]),
    ),
    workspace: project
      ? {
          kind: 'worktrees',
          project,
          extras,
          takenOver,
          remote: remote && { ...remote, launch: remote.ticket },
        }
      : { kind: 'in-place', snapshots: inPlace },
    feedback: briefing.map(asFeedback),
    passes: {},
  };
}

function verdictOf(name: string, { status, obstacle }: z.infer<typeof stageSchema>): object | undefined {
  if (!obstacle) return undefined;
  const earnedRepair =
    ['parent_validation', 'integrate'].includes(name) && ['checks', 'conflict'].includes(obstacle.cause);
  if (earnedRepair) return { kind: 'revise', feedback: asFeedback(obstacle) };
  return { kind: 'block', problem: obstacle, workAtFault: status === 'blocked' };
}

function asFeedback(obstacle: z.infer<typeof obstacleSchema>): object {
  return { ...obstacle, from: obstacle.cause, text: obstacle.reason };
}
