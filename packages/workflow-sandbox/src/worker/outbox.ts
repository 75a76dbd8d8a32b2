import type { Problem } from '@tasuki/run-contracts';
import { MAX_OPEN_REQUESTS, MEGABYTE } from '../limits.ts';
import type { ScriptRequest } from '../steps.ts';

const FLOOD_HINT = 'Look for a loop that makes calls without awaiting them, or work in smaller batches.';

/** The requests of the current step, and a count of all that the host still has to hold. */
export class Outbox {
  readonly #maxLength: number;
  readonly #unanswered = new Map<number, number>();
  #unansweredLength = 0;
  #requests: ScriptRequest[] = [];
  #stepLength = 0;

  constructor(maxLength: number) {
    this.#maxLength = maxLength;
  }

  /** Returns a problem if this request is one too many. */
  add(request: ScriptRequest, length: number): Problem | undefined {
    this.#requests.push(request);
    this.#stepLength += length;
    if (request.kind === 'clear_timer') this.release(request.id);
    else if ('id' in request) {
      this.#unanswered.set(request.id, length);
      this.#unansweredLength += length;
    }
    return this.#findFlood();
  }

  release(id: number): void {
    this.#unansweredLength -= this.#unanswered.get(id) ?? 0;
    this.#unanswered.delete(id);
  }

  take(): ScriptRequest[] {
    const requests = this.#requests;
    this.#requests = [];
    this.#stepLength = 0;
    return requests;
  }

  #findFlood(): Problem | undefined {
    if (Math.max(this.#requests.length, this.#unanswered.size) > MAX_OPEN_REQUESTS) {
      return { message: `The script made more than ${MAX_OPEN_REQUESTS} calls at once.`, hint: FLOOD_HINT };
    }
    if (Math.max(this.#stepLength, this.#unansweredLength) > this.#maxLength) {
      const message = `The script's open calls hold more than ${this.#maxLength / MEGABYTE} MB of text.`;
      return { message, hint: FLOOD_HINT };
    }
    return undefined;
  }
}
