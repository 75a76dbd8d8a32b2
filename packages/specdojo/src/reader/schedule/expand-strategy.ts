import type { Deliverable } from '../plans/catalog.ts';
import { invalid } from '../files.ts';
import type { TrackTask } from './schedule-files.ts';
import {
  ruleFor,
  stepsOf,
  taskIdOf,
  type Scope,
  type Step,
  type StrategyData,
  type StrategyFile,
} from './strategy.ts';

export interface Expansion {
  tasks: TrackTask[];
  /** Gates and group milestones. */
  milestones: { id: string; depends_on: string[] }[];
}

type Gate = StrategyData['phase_gates'][number];
type Pass = StrategyData['cross_deliverable_passes'][number];

/** One deliverable's tasks. One that was complete from the start has no steps. */
interface Chain {
  deliverable: Deliverable;
  owner: string;
  steps: Step[];
  lastId: string;
  prerequisites: Chain[];
}

const ALREADY_COMPLETE = { phase_suffix: '000', name: '完了済み', duration_days: 0.001 };

/** Turns a strategy and the entries of its catalogs into a track. */
export function expandStrategy(file: StrategyFile, catalog: readonly Deliverable[]): Expansion {
  const strategy = file.value;
  const included = catalog.filter(({ kind }) => strategy.scope.include_kinds.includes(kind));
  const chains = chainsInOrder(file, included);
  const gates = strategy.phase_gates.map((gate) => {
    const { id, name, artifact_name, owner } = gate;
    const depends_on = chains.flatMap((chain) => chain.steps[boundaryOf(chain, gate)]?.id ?? []);
    return { id, name, artifact_name, depends_on, owner };
  });
  const milestones = strategy.group_milestones.map(({ catalog_id, group, milestone }) => {
    const members = chains.filter(
      ({ deliverable }) =>
        deliverable.catalogId === catalog_id && (!group || deliverable.groups.includes(group)),
    );
    const needed = new Set(members.flatMap(({ prerequisites }) => prerequisites));
    return {
      ...milestone,
      depends_on: members.filter((chain) => !needed.has(chain)).map(({ lastId }) => lastId),
    };
  });
  return {
    tasks: [
      ...chains.flatMap((chain) => tasksOf(strategy, chain)),
      ...strategy.cross_deliverable_passes.map((pass) => passTask(strategy, pass, chains)),
    ],
    milestones: [...gates, ...milestones],
  };
}

/** In catalog order, except that each comes after those that it depends on. */
function chainsInOrder(file: StrategyFile, deliverables: readonly Deliverable[]): Chain[] {
  const byId = new Map(deliverables.map((deliverable) => [deliverable.local_id, deliverable]));
  const chains = new Map<string, Chain>();
  const visit = (id: string, path: readonly string[]): Chain[] => {
    const deliverable = byId.get(id);
    if (!deliverable) return [];
    if (path.includes(id))
      invalid(`the deliverables depend on each other in a cycle: ${[...path, id].join(' → ')}`, {
        file: file.file,
      });
    let chain = chains.get(id);
    if (!chain) {
      const across = file.value.cross_domain_dependencies.filter(({ dependent }) => dependent === id);
      const needs = new Set([...deliverable.depends_on, ...across.flatMap(({ requires }) => requires)]);
      chain = chainOf(
        file,
        deliverable,
        [...needs].flatMap((need) => visit(need, [...path, id])),
      );
      chains.set(id, chain);
    }
    return [chain];
  };
  for (const id of byId.keys()) visit(id, []);
  return [...chains.values()];
}

function chainOf(file: StrategyFile, deliverable: Deliverable, prerequisites: Chain[]): Chain {
  const { value: strategy, locate } = file;
  const { local_id } = deliverable;
  const { owner } =
    ruleFor(strategy, local_id) ??
    invalid(
      `no owner rule names "${local_id}"`,
      locate(['owner_rules']),
      'Add it to the local_ids of a rule.',
    );
  const isComplete = strategy.initial_state.completed_deliverables.some(
    (entry) => entry.local_id === local_id && !entry.completed_through,
  );
  const steps = isComplete ? [] : stepsOf(file, local_id);
  const lastId = steps.at(-1)?.id ?? taskIdOf(strategy.track, { local_id, ...ALREADY_COMPLETE });
  return { deliverable, owner, steps, lastId, prerequisites };
}

function tasksOf(strategy: StrategyData, chain: Chain): TrackTask[] {
  const { deliverable, owner, steps } = chain;
  const { local_id } = deliverable;
  if (steps.length === 0)
    return [{ local_id, ...ALREADY_COMPLETE, depends_on: [], owner, tags: ['initial-complete'] }];

  return steps.map(({ set, phase, cycle, iteration }, index) => {
    const previous = steps[index - 1];
    const gates = strategy.phase_gates.filter((gate) => previous && boundaryOf(chain, gate) === index - 1);
    const passes = strategy.cross_deliverable_passes.filter(
      (pass) =>
        isInScope(deliverable, pass.scope) &&
        steps.findIndex((step) => step.set === pass.before_phase_set) === index,
    );
    const before = previous
      ? [previous.id]
      : chain.prerequisites.map((other) => awaitedTask(strategy, chain, other));
    return {
      local_id,
      phase_suffix: phase.task_suffix,
      phase_set: set,
      phase_id: phase.id,
      cycle,
      iteration,
      name: phase.name,
      duration_days: phase.duration_days,
      depends_on: [
        ...before,
        ...gates.map(({ id }) => id),
        ...passes.map((pass) => passIdOf(strategy, pass)),
      ],
      owner,
      description: phase.description,
    };
  });
}

/** To wait for a task behind a gate that both must reach would be to wait for ever. */
function awaitedTask({ phase_gates }: StrategyData, dependant: Chain, prerequisite: Chain): string {
  const shared = phase_gates
    .filter((gate) => boundaryOf(dependant, gate) >= 0)
    .map((gate) => boundaryOf(prerequisite, gate))
    .filter((index) => index >= 0);
  return prerequisite.steps[Math.min(...shared)]?.id ?? prerequisite.lastId;
}

/** The index of the last step that the gate waits for, or -1. */
function boundaryOf({ deliverable, steps }: Chain, { scope, after_phase_sets }: Gate): number {
  return isInScope(deliverable, scope)
    ? steps.findLastIndex(({ set }) => after_phase_sets.includes(set))
    : -1;
}

function passTask(strategy: StrategyData, pass: Pass, chains: readonly Chain[]): TrackTask {
  const covered = chains.filter(({ deliverable }) => isInScope(deliverable, pass.scope));
  return {
    id: passIdOf(strategy, pass),
    target_local_ids: covered.map(({ deliverable }) => deliverable.local_id),
    phase_suffix: pass.task_suffix,
    phase_set: 'cross-deliverable-pass',
    phase_id: pass.id,
    name: pass.name,
    duration_days: pass.duration_days,
    depends_on: [pass.after_gate],
    owner: pass.owner,
    tags: ['cross-deliverable'],
    description: pass.description,
  };
}

function passIdOf({ track }: StrategyData, { id, task_suffix }: Pass): string {
  return taskIdOf(track, { local_id: id, phase_suffix: task_suffix });
}

function isInScope({ local_id, catalogId = '', groups }: Deliverable, scope: Scope | undefined): boolean {
  if (!scope) return true;
  const inGroup = scope.groups?.some(
    (group) => group.catalog_id === catalogId && groups.includes(group.name),
  );
  return Boolean(inGroup || scope.catalogs?.includes(catalogId) || scope.local_ids?.includes(local_id));
}
