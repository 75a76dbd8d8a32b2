import type { Question } from '@tasuki/run-contracts';
import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { useAction } from '../parts/actions.tsx';

export function QuestionForm({ runId, question }: { runId: string; question: Question }): VNode {
  const id = useId();
  const [text, setText] = useState('');
  const [perform, isBusy] = useAction();
  const send = (answer: string): void =>
    perform({ type: 'answer', id: runId, questionId: question.id, answer });
  const choices = choicesOf(question);
  return (
    <form
      class="question"
      aria-labelledby={id}
      onSubmit={(event) => {
        event.preventDefault();
        send(text);
      }}
    >
      <p id={id}>{question.question}</p>
      <div class="bar">
        {choices?.map((choice) => (
          <button key={choice} type="button" aria-disabled={isBusy} onClick={() => send(choice)}>
            {choice}
          </button>
        )) ?? (
          <>
            <textarea
              required
              rows={1}
              aria-labelledby={id}
              placeholder="Your answer"
              onInput={({ currentTarget }) => setText(currentTarget.value)}
              onKeyDown={submitOnEnter}
            />
            <button class="primary" aria-disabled={isBusy}>
              Answer
            </button>
          </>
        )}
      </div>
      {!choices && question.schema !== undefined && (
        <p class="aside">
          It must fit <code>{JSON.stringify(question.schema)}</code>
        </p>
      )}
    </form>
  );
}

function choicesOf({ schema }: Question): string[] | undefined {
  const { type, enum: values } = (schema ?? {}) as { type?: unknown; enum?: unknown };
  if (Array.isArray(values))
    return values.map((value) => (typeof value === 'string' ? value : JSON.stringify(value)));
  return type === 'boolean' ? ['yes', 'no'] : undefined;
}

/** With Shift, or while an input method is composing, Enter keeps its usual meaning. */
function submitOnEnter(event: KeyboardEvent & { currentTarget: HTMLTextAreaElement }): void {
  if (event.key !== 'Enter' || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}
