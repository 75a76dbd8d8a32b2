import { addUsage, noUsage, type Checkpoint, type Usage } from '@tasuki/run-contracts';
import { reduce, type Transition } from '@tasuki/run-state-machine';
import { TaskFolder } from '@tasuki/run-store';

/** The checkpoint during one attempt. It changes only through `reduce`. */
export class CheckpointStore {
  #checkpoint: Checkpoint;
  #spent: Usage;
  #isReported = false;
  readonly #folder: Pick<TaskFolder, 'writeCheckpoint'>;

  constructor(checkpoint: Checkpoint, folder: Pick<TaskFolder, 'writeCheckpoint'>) {
    this.#checkpoint = checkpoint;
    this.#spent = checkpoint.unreported ?? noUsage;
    this.#folder = folder;
  }

  get checkpoint(): Checkpoint {
    return this.#checkpoint;
  }

  /** In this attempt, and in killed ones before it. */
  get spent(): Usage {
    return this.#spent;
  }

  /** Takes effect at once, and reaches the disk with the next `save`. Steps cannot call it. */
  apply(...transitions: Transition[]): void {
    this.#checkpoint = transitions.reduce(reduce, this.#checkpoint);
    for (const transition of transitions)
      if (transition.type === 'spent') this.#spent = addUsage(this.#spent, transition.usage);
  }

  save(...transitions: Transition[]): Promise<void> {
    this.apply(...transitions);
    const unreported = this.#isReported || this.#spent === noUsage ? undefined : this.#spent;
    this.#checkpoint = { ...this.#checkpoint, unreported, updatedAt: new Date().toISOString() };
    return this.#folder.writeCheckpoint(this.#checkpoint);
  }

  /** The attempt is ending in order, so its outcome will tell what it has spent. */
  markReported(): void {
    this.#isReported = true;
  }
}
