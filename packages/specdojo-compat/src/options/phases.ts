import type { ReadyTaskView } from '../types/tasks.ts';
import * as z from 'zod';
import {
  nameIn,
  phaseSchema,
  readData,
  ruleSchema,
  selectionOf,
  strategyPaths,
  strategySchema,
} from '@tasuki/specdojo/internal';
import { unlessFaulty } from './unless-faulty.ts';

export type TaskPhaseContext = { localId: string; phaseSet: string; phaseId: string };

const phasesSchema = strategySchema.pick({ default_phase_set: true, default_phase_sets: true }).extend({
  phase_sets: z.record(z.string(), z.array(phaseSchema.pick({ id: true, task_suffix: true }))),
  owner_rules: z.array(z.unknown()).default([]),
});
const setsSchema = ruleSchema.pick({ local_ids: true, phase_set: true, phase_sets: true });

/** Passes over a file or a rule with a fault, which the product refuses. */
export function buildTaskPhaseMap(schedulePath: string): {
  localIdToPhaseSets: Map<string, string[]>;
  phaseSetSuffixToId: Map<string, string>;
} {
  const localIdToPhaseSets = new Map<string, string[]>();
  const phaseSetSuffixToId = new Map<string, string>();
  for (const file of strategyPaths(schedulePath)) {
    const strategy = unlessFaulty(() => readData(file, phasesSchema).value);
    if (!strategy) continue;
    for (const [set, phases] of Object.entries(strategy.phase_sets))
      for (const { id, task_suffix } of phases) phaseSetSuffixToId.set(`${set}:${task_suffix}`, id);
    for (const rule of strategy.owner_rules.flatMap((entry) => setsSchema.safeParse(entry).data ?? [])) {
      const sets = selectionOf(strategy, rule).sequence.map(({ phase_set }) => phase_set);
      for (const localId of rule.local_ids) localIdToPhaseSets.set(localId, sets);
    }
  }
  return { localIdToPhaseSets, phaseSetSuffixToId };
}

export function resolveTaskPhaseContext(
  task: ReadyTaskView,
  localIdToPhaseSets: Map<string, string[]>,
  phaseSetSuffixToId: Map<string, string>,
): TaskPhaseContext | null {
  const { id, local_id: localId = '', phase_set, phase_id } = task;
  if (phase_set && phase_id) return { localId, phaseSet: phase_set, phaseId: phase_id };
  const sets = localIdToPhaseSets.get(localId);
  const suffix = task.phase_suffix ?? nameIn(id, id.split('-')[1] ?? '').phase_suffix;
  if (!sets || !suffix) return null;
  for (const phaseSet of phase_set ? [phase_set] : sets) {
    const phaseId = phaseSetSuffixToId.get(`${phaseSet}:${suffix}`);
    if (phaseId) return { localId, phaseSet, phaseId };
  }
  return null;
}
