import * as z from 'zod';
import { suggest } from '@tasuki/run-options';
import { listOf, numeric, text, type YamlFile } from '@tasuki/run-options/yaml';
import { invalid } from '../files.ts';
import { proficiencySchema, stageRoleSchema } from '../agents/roster.ts';

const count = numeric(z.int().min(1).max(99));
const requirements = { capabilities: listOf(text).optional(), proficiency: proficiencySchema.optional() };
const stageSchema = z.object({ stage_role: stageRoleSchema, ...requirements });

const howSchema = z.object({
  mode: z.enum(['edit', 'review']).optional(),
  execution: z.enum(['agent', 'human']).optional(),
  approach: text.optional(),
  ...requirements,
  agent: z.union([z.string(), z.object({ executor: text, reporter: text.optional() })]).optional(),
  agent_pipeline: z.object({ stages: z.tuple([stageSchema, stageSchema]) }).optional(),
});
/** How a phase's tasks are run. It is read when they run, and is not copied into the track. */
export type PhaseSettings = z.infer<typeof howSchema>;

export const phaseSchema = howSchema.extend({
  id: text,
  name: text,
  task_suffix: text,
  duration_days: numeric(z.number().positive()),
  description: z.string().optional(),
});
export type Phase = z.infer<typeof phaseSchema>;

const setReference = z.preprocess(
  (value) => (typeof value === 'string' ? { phase_set: value } : value),
  z.object({ phase_set: text, iterations: count.default(1) }),
);
const selectionSchema = z.preprocess(
  (value) => (Array.isArray(value) ? { sequence: value } : value),
  z.object({ cycles: count.default(1), sequence: z.array(setReference) }),
);

const scopeSchema = z.object({
  catalogs: listOf(text).optional(),
  groups: z.array(z.object({ catalog_id: text, name: text })).optional(),
  local_ids: listOf(text).optional(),
});
export type Scope = z.infer<typeof scopeSchema>;

const milestoneFields = { id: text, name: text, artifact_name: text.optional(), owner: text.optional() };

export const ruleSchema = z.object({
  local_ids: listOf(text),
  owner: text,
  phase_set: text.optional(),
  phase_sets: selectionSchema.optional(),
  phase_overrides: z.array(howSchema.extend({ phase: text })).default([]),
});
export type OwnerRule = z.infer<typeof ruleSchema>;

const completionSchema = z.object({
  local_id: text,
  completed_on: z.iso.date(),
  by: text,
  note: z.string().optional(),
  completed_through: z
    .preprocess(
      (value) => (typeof value === 'string' ? { phase: value } : value),
      z.object({
        phase: text,
        phase_set: text.optional(),
        cycle: count.optional(),
        iteration: count.optional(),
      }),
    )
    .optional(),
});
export type Completion = z.infer<typeof completionSchema>;

export const strategySchema = z.object({
  id: text.optional(),
  status: text.default('draft'),
  rulebook: text.default('none'),
  track: text,
  settings: z.record(z.string(), z.unknown()).default({}),
  scope: z
    .object({
      catalogs: z.array(z.object({ id: text, path: text })).default([]),
      include_kinds: listOf(text).default(['work']),
    })
    .prefault({}),
  phase_sets: z.record(z.string(), z.array(phaseSchema)),
  default_phase_set: text.optional(),
  default_phase_sets: selectionSchema.optional(),
  owner_rules: z.array(ruleSchema).default([]),
  phase_gates: z
    .array(z.object({ ...milestoneFields, after_phase_sets: listOf(text), scope: scopeSchema.optional() }))
    .default([]),
  cross_deliverable_passes: z
    .array(
      phaseSchema.extend({
        owner: text,
        after_gate: text,
        before_phase_set: text,
        scope: scopeSchema.optional(),
      }),
    )
    .default([]),
  cross_domain_dependencies: z.array(z.object({ dependent: text, requires: listOf(text) })).default([]),
  group_milestones: z
    .array(z.object({ catalog_id: text, group: text.optional(), milestone: z.looseObject(milestoneFields) }))
    .default([]),
  initial_state: z.object({ completed_deliverables: z.array(completionSchema).default([]) }).prefault({}),
});
export type StrategyData = z.infer<typeof strategySchema>;
export type StrategyFile = YamlFile<StrategyData> & { file: string };

/** One phase of one deliverable. `cycle` and `iteration` are set only where there is more than one. */
export interface Step {
  id: string;
  set: string;
  phase: Phase;
  cycle?: number;
  iteration?: number;
}

export interface TaskName {
  local_id?: string;
  phase_suffix?: string;
  cycle?: number;
  iteration?: number;
}

export function taskIdOf(track: string, { local_id, phase_suffix, cycle, iteration }: TaskName): string {
  const counted = (letter: string, n?: number): string | undefined =>
    n === undefined ? undefined : letter + String(n).padStart(2, '0');
  return ['T', track.toUpperCase(), local_id, phase_suffix, counted('C', cycle), counted('I', iteration)]
    .filter((part) => part !== undefined)
    .join('-');
}

/** Each task asks for its rule, and one rule may name thousands. */
const rulesById = new WeakMap<StrategyData, Map<string | undefined, OwnerRule>>();

export function ruleFor(strategy: StrategyData, localId: string | undefined): OwnerRule | undefined {
  let rules = rulesById.get(strategy);
  if (!rules) {
    // In reverse, so that the first rule to name a deliverable wins.
    const pairs = strategy.owner_rules.flatMap((rule) => rule.local_ids.map((id) => [id, rule] as const));
    rulesById.set(strategy, (rules = new Map(pairs.toReversed())));
  }
  return rules.get(localId);
}

/** The phase sets that a rule's deliverables go through, in order. */
export function selectionOf(
  strategy: Pick<StrategyData, 'default_phase_set' | 'default_phase_sets'> & { phase_sets: object },
  rule: Pick<OwnerRule, 'phase_set' | 'phase_sets'> | undefined,
): z.infer<typeof selectionSchema> {
  const only = (name: string | undefined): z.infer<typeof selectionSchema> | undefined =>
    name === undefined ? undefined : selectionSchema.parse([name]);
  return (
    rule?.phase_sets ??
    only(rule?.phase_set) ??
    strategy.default_phase_sets ??
    only(strategy.default_phase_set) ??
    selectionSchema.parse(Object.keys(strategy.phase_sets))
  );
}

export function stepsOf({ value: strategy, locate }: StrategyFile, localId: string): Step[] {
  const { cycles, sequence } = selectionOf(strategy, ruleFor(strategy, localId));
  const phasesOf = (set: string): Phase[] =>
    strategy.phase_sets[set] ??
    invalid(
      `unknown phase set "${set}"`,
      locate(['phase_sets']),
      suggest(set, Object.keys(strategy.phase_sets)),
    );
  return rounds(cycles).flatMap((cycle) =>
    sequence.flatMap(({ phase_set: set, iterations }) =>
      rounds(iterations).flatMap((iteration) =>
        phasesOf(set).map((phase) => {
          const name = { local_id: localId, phase_suffix: phase.task_suffix, cycle, iteration };
          return { id: taskIdOf(strategy.track, name), set, phase, cycle, iteration };
        }),
      ),
    ),
  );
}

/** The phase or pass that a track's task came from, with its owner rule's overrides. */
export function phaseOf(
  strategy: StrategyData,
  task: TaskName & { phase_set?: string; phase_id?: string },
): (Phase & { set?: string }) | undefined {
  const rule = ruleFor(strategy, task.local_id);
  const sets = task.phase_set
    ? [task.phase_set]
    : selectionOf(strategy, rule).sequence.map((entry) => entry.phase_set);
  const phases = sets.flatMap((set) => (strategy.phase_sets[set] ?? []).map((phase) => ({ ...phase, set })));
  const phase = [...phases, ...strategy.cross_deliverable_passes].find(({ id, task_suffix }) =>
    task.phase_id ? id === task.phase_id : task_suffix === task.phase_suffix,
  );
  return phase && { ...phase, ...rule?.phase_overrides.find((override) => override.phase === phase.id) };
}

export function settingsOf(phase: Phase | undefined): PhaseSettings {
  return howSchema.parse(phase ?? {});
}

function rounds(total: number): (number | undefined)[] {
  return total === 1 ? [undefined] : Array.from({ length: total }, (_, index) => index + 1);
}
