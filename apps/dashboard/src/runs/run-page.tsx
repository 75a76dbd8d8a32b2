import type { Excerpt, RunView } from '@tasuki/run-server/protocol';
import type { VNode } from 'preact';
import { formatCost, formatDuration, formatTime, formatTokens } from '../format.ts';
import { useFetched, useNow } from '../live.ts';
import { ActionButtons } from '../parts/actions.tsx';
import { Loaded, Notice } from '../parts/notice.tsx';
import { Facts } from '../parts/panel.tsx';
import { Status, toneOf } from '../parts/status.tsx';
import { Tabs } from '../parts/tabs.tsx';
import { Log, Text } from '../parts/text.tsx';
import { path } from '../server.ts';
import { CallPanel } from './call-panel.tsx';
import { useRun, type Run } from './follow-run.ts';
import { QuestionForm } from './question-form.tsx';
import { keyOfCall } from './timeline-rows.ts';
import { Timeline } from './timeline.tsx';

const MOST_MESSAGES = 2_000;

export function RunPage({ runId, callKey }: { runId: string; callKey?: string }): VNode {
  return <Loaded live={useRun(runId)}>{(run) => <RunDetails run={run} callKey={callKey} />}</Loaded>;
}

function RunDetails({ run, callKey }: { run: Run; callKey?: string }): VNode {
  const { runId, status, view } = run;
  const clock = useNow(status === 'running');
  const now = view.endedAt ?? clock;
  const call = callKey ? view.calls.find((one, place) => keyOfCall(one, place) === callKey) : undefined;
  const tabs = [
    { name: 'Timeline', show: () => <Timeline runId={runId} view={view} now={now} selected={callKey} /> },
    {
      name: 'Messages',
      count: view.messages.length,
      show: () => <Log excerpt={excerptOfMessages(view)} absent="The script has logged nothing" />,
    },
    { name: 'Result', show: () => <Result run={run} /> },
  ];
  return (
    <>
      <RunHead run={run} now={now} />
      <div class="split">
        <section class="card" aria-label="Calls">
          <Tabs label="Parts of the run" tabs={tabs} />
        </section>
        {call && <CallPanel runId={runId} call={call} now={now} />}
      </div>
    </>
  );
}

function RunHead({ run, now }: { run: Run; now: number }): VNode {
  const { runId, name, status, view, problem, questions = [] } = run;
  return (
    <div class="head">
      <div class="bar">
        <h1>{name}</h1>
        <Status state={status} />
        <span class="id">{runId}</span>
        <ActionButtons actions={run.actions} />
      </div>
      <Facts
        of={{
          [view.attempt > 1 ? 'Cost, all attempts' : 'Cost']: formatCost(view.usage),
          Tokens: formatTokens(view.usage),
          Calls: view.calls.length.toLocaleString('en'),
          Time: view.startedAt && formatDuration(now - view.startedAt),
          Started: view.startedAt && formatTime(view.startedAt),
          Attempt: view.attempt > 1 && view.attempt,
        }}
      />
      {problem && questions.length === 0 && <Notice tone={toneOf(status)} {...problem} />}
      {status === 'interrupted' && (
        <Notice
          tone="wait"
          message="This run’s process ended before the run did."
          hint="Resuming keeps the calls that have finished, and runs the rest inside this server."
        />
      )}
      {view.waits
        .filter(({ endedAt }) => endedAt === undefined)
        .map(({ provider, message, until }) => (
          <Notice
            key={provider}
            tone="wait"
            message={`Waiting ${formatDuration(until - now)} for ${provider}.`}
            hint={message}
          />
        ))}
      {questions.map((question) => (
        <div class="notice wait" key={question.id}>
          <QuestionForm runId={runId} question={question} />
        </div>
      ))}
    </div>
  );
}

function Result({ run: { runId, status, view } }: { run: Run }): VNode {
  const result = useFetched<Excerpt>(path`runs/${runId}/result`, `${view.attempt} ${status}`);
  return (
    <Loaded live={result}>
      {(excerpt) => <Text excerpt={excerpt} absent="The script has returned nothing" />}
    </Loaded>
  );
}

function excerptOfMessages({ messages }: RunView): Excerpt {
  const lines = messages
    .slice(-MOST_MESSAGES)
    .map(
      ({ at, kind, text }) =>
        `${new Date(at).toTimeString().slice(0, 8)}  ${kind === 'notice' ? 'note: ' : ''}${text}`,
    );
  const note = messages.length > lines.length ? `Only the last ${MOST_MESSAGES} are shown.` : undefined;
  return { text: lines.join('\n'), note };
}
