import type { IssuedRecord, JsonValue, Question } from '@tasuki/run-contracts';
import pLimit from 'p-limit';
import type { RunContext } from '../attempt/run-context.ts';
import type { Ask } from '../options.ts';
import { offerAnswer, readAnswer, type AskedCall } from './answers.ts';

/** After this many answers that do not fit, the question is left open. */
const MOST_TRIES = 5;

/** The live `ask()` calls of one attempt. */
export class Questions {
  readonly #context: RunContext;
  readonly #ask: Ask | undefined;
  readonly #asked: AskedCall[] = [];
  readonly #oneAtATime = pLimit(1);

  constructor(context: RunContext, ask: Ask | undefined) {
    this.#context = context;
    this.#ask = ask;
  }

  /** Resolves when the question has its answer, or nobody here will give one. */
  async put(issued: IssuedRecord, question: Question, signal: AbortSignal): Promise<void> {
    const { folder, record, emit } = this.#context;
    if (this.answerTo(issued)) return;
    this.#asked.push({ issued, question });
    record({ type: 'asked', id: issued.id, question });
    emit({ type: 'question_asked', runId: folder.runId, ...question });
    await this.#oneAtATime(() => this.#interview({ issued, question }, signal));
  }

  answerTo(issued: IssuedRecord): { value: JsonValue } | undefined {
    return readAnswer(this.#context.folder, issued);
  }

  open(): Question[] {
    return this.#asked.filter(({ issued }) => !this.answerTo(issued)).map(({ question }) => question);
  }

  async #interview(asked: AskedCall, signal: AbortSignal): Promise<void> {
    let problem: string | undefined;
    for (let tries = 0; tries < MOST_TRIES && !signal.aborted && !this.answerTo(asked.issued); tries++) {
      const answer = await this.#ask?.(asked.question, { signal, problem });
      // An answer that came from elsewhere in the meantime stands.
      if (answer === undefined || this.answerTo(asked.issued)) return;
      problem = await offerAnswer(this.#context.folder, asked, answer);
    }
  }
}
