import * as z from 'zod';
import type { LimitDetails } from './agents.ts';

/** One of Tasuki's own, or the id of a gate. It tells a fault of the work from one of its surroundings. */
export type BlockCause =
  | 'setup'
  | 'agent'
  | 'protected'
  | 'checks'
  | 'conflict'
  | 'hook'
  | 'sandbox'
  | 'checkout'
  | 'error'
  | (string & {});

const explanation = {
  /** What a person can do about it. */
  hint: z.string().optional(),
  /** What an agent or a person needs to mend it: a check's output, or a refused diff. */
  detail: z.string().optional(),
  /** Files with the whole output. The executor that is to mend it gets a copy in its folder. */
  logs: z.array(z.string()).optional(),
  /** The one of several repositories that it is about. */
  repository: z.string().optional(),
};

/** What a task needs of a person: an answer to its agent's question, or an approval of its work as it is. */
export type TaskAsk = 'answer' | 'approval';

/** Why a task cannot go on. */
const blockReasonSchema = z.object({
  cause: z.string() as z.ZodType<BlockCause>,
  reason: z.string(),
  ...explanation,
  exitCode: z.number().optional(),
  /** Nothing has failed, and the task is `needs-you`. A gate that asks for `approval` passes once it is given. */
  asks: z.enum(['answer', 'approval']).optional(),
  /** The changed git settings that it warns of. They block only once. */
  gitSettings: z.array(z.string()).optional(),
});
export type BlockReason = z.infer<typeof blockReasonSchema>;

/** What the executor is told about its work. `from` is a gate's id, or a cause such as `conflict`. */
export const feedbackSchema = z.object({
  from: z.string(),
  text: z.string(),
  ...explanation,
  /** Its sender bounds how often it is sent, by the checkpoint's `rounds`. It needs no repair, and uses none up. */
  ownRounds: z.boolean().optional(),
});
export type Feedback = z.infer<typeof feedbackSchema>;

/** Any verdict but a pass. */
export const objectionSchema = z.discriminatedUnion('kind', [
  /** The executor gets the feedback at once, while repairs are left. After that the task is blocked. */
  z.object({ kind: z.literal('revise'), feedback: feedbackSchema }),
  /** The task holds nothing meanwhile, and a later run asks again. */
  z.object({
    kind: z.literal('wait'),
    /** Such as `ci`. Tasuki's own are `limit`, `cap`, `runner` after a stop, `target` while that fails its checks, and `environment` when no task can go on. */
    on: z.string(),
    reason: z.string(),
    hint: z.string().optional(),
    /** In epoch ms. */
    retryAt: z.number().optional(),
    provider: z.string().optional(),
    limit: z.custom<LimitDetails>().optional(),
  }),
  /** A person must look. A resume asks again, or with `workAtFault` gives the problem to the executor. */
  z.object({ kind: z.literal('block'), problem: blockReasonSchema, workAtFault: z.boolean().optional() }),
]);
export type Objection = z.infer<typeof objectionSchema>;

/** What a step, a gate or a lander says of a task. */
export type Verdict = { kind: 'pass' } | Objection;

export const PASS: { readonly kind: 'pass' } = { kind: 'pass' };

/** A pass, if there is no problem. */
export function blockIf(problem: BlockReason | undefined): Verdict {
  return problem ? { kind: 'block', problem } : PASS;
}

/** For work that only its author can mend, once a person has seen why. A pass, if there is no problem. */
export function rejectIf(problem: BlockReason | undefined): Verdict {
  return problem ? { kind: 'block', problem, workAtFault: true } : PASS;
}

export function feedbackOf({ cause, reason, hint, detail, logs, repository }: BlockReason): Feedback {
  return { from: cause, text: reason, hint, detail, logs, repository };
}

/** Why the task is blocked if the verdict stands. Nothing for a pass or a wait. */
export function blockReasonOf(verdict: Verdict | undefined): BlockReason | undefined {
  if (verdict?.kind === 'block') return verdict.problem;
  if (verdict?.kind !== 'revise') return undefined;
  const { from, text, ownRounds: _ownRounds, ...rest } = verdict.feedback;
  return { cause: from, reason: text, ...rest };
}
