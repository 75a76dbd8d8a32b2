import { addUsage, noUsage, type Checkpoint, type Usage } from '@tasuki/run-contracts';
import { reduce, type Transition } from '@tasuki/run-state-machine';
import { TaskFolder } from '@tasuki/run-store';

/** The checkpoint during one attempt. It changes only through `reduce`. */
export class CheckpointStore {
  #checkpoint: Checkpoint;
  #spent: Usage = noUsage;
  readonly #folder: Pick<TaskFolder, 'writeCheckpoint'>;

  constructor(checkpoint: Checkpoint, folder: Pick<TaskFolder, 'writeCheckpoint'>) {
    this.#checkpoint = checkpoint;
    this.#folder = folder;
  }

  get checkpoint(): Checkpoint {
    return this.#checkpoint;
  }

  /** In this attempt. */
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
    this.#checkpoint = { ...this.#checkpoint, updatedAt: new Date().toISOString() };
    return this.#folder.writeCheckpoint(this.#checkpoint);
  }
}
