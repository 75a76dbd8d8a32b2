import type { Need, Overview, RunRow } from '@tasuki/run-server/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatAge, formatCost, formatTime, formatTokens, matches, plural } from '../format.ts';
import { useNow } from '../live.ts';
import { ActionButtons } from '../parts/actions.tsx';
import { Search, StateFilter } from '../parts/filters.tsx';
import { Empty, Notice } from '../parts/notice.tsx';
import { usePaging } from '../parts/paging.tsx';
import { Status, toneOf } from '../parts/status.tsx';
import { linkTo } from '../route.ts';
import { QuestionForm } from './question-form.tsx';

const VIEW_OF = { workflow: 'runs', task: 'tasks', item: 'register' };

export function RunsPage({ overview: { needs, runs, problems } }: { overview: Overview }): VNode {
  const [shownNeeds, moreNeeds] = usePaging(needs, 6);
  return (
    <div class="column">
      {problems.map((problem) => (
        <Notice key={problem.message} tone="bad" {...problem} />
      ))}
      {needs.length > 0 && (
        <section aria-label="Needs you">
          <h2>Needs you</h2>
          <ul class="card needs">
            {shownNeeds.map((need) => (
              <NeedItem key={`${need.kind} ${need.id}`} need={need} />
            ))}
          </ul>
          {moreNeeds}
        </section>
      )}
      {runs.length > 0 ? (
        <RunTable runs={runs} />
      ) : (
        <Empty title="Nothing has run here yet">
          Try <code>tasuki task "Add a README"</code> or <code>tasuki workflow run review-changes</code>. It
          will appear as it starts.
        </Empty>
      )}
    </div>
  );
}

function NeedItem({ need: { kind, id, title, state, reason, actions, questions } }: { need: Need }): VNode {
  return (
    <li class={toneOf(state)}>
      <Status state={state} />
      <div>
        <a href={linkTo(VIEW_OF[kind], id)}>{title}</a> <span class="id">{id}</span>
        {reason && <p class="reason">{reason}</p>}
        {questions?.map((question) => (
          <QuestionForm key={question.id} runId={id} question={question} />
        ))}
      </div>
      <ActionButtons actions={actions} />
    </li>
  );
}

function RunTable({ runs }: { runs: RunRow[] }): VNode {
  const [query, setQuery] = useState('');
  const [state, setState] = useState<string>();
  const now = useNow();
  const [shown, more] = usePaging(
    runs.filter(
      (run) => (state ?? run.state) === run.state && matches(query, run.name, run.title, run.runId),
    ),
    100,
  );
  return (
    <section aria-label="Runs">
      <div class="bar">
        <h2>Runs</h2>
        <span class="muted">{describeSpending(runs)}</span>
        <Search label="Find a run" onSearch={setQuery} />
      </div>
      <StateFilter states={runs.map((run) => run.state)} chosen={state} onChoose={setState} />
      <div class="card">
        <table>
          <thead>
            <tr>
              <th class="state">Status</th>
              <th>Run</th>
              <th class="number wide optional">Tokens</th>
              <th class="number">Cost</th>
              <th class="number wide optional">Updated</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((run) => (
              <RunLine key={run.runId} run={run} now={now} />
            ))}
          </tbody>
        </table>
        {shown.length === 0 && <Empty title="No run matches" />}
      </div>
      {more}
    </section>
  );
}

function RunLine({ run, now }: { run: RunRow; now: number }): VNode {
  const { kind, name, title, detail, usage } = run;
  const id = kind === 'task' ? name : run.runId;
  const time = Date.parse(run.updatedAt);
  return (
    <tr>
      <td>
        <Status state={run.state} />
      </td>
      <td>
        <a class="row-link clip" href={linkTo(VIEW_OF[kind], id)}>
          {title ?? name}
        </a>
        <div class="clip muted small">
          {kind} <span class="id">{id}</span>
          {detail && ` · ${detail}`}
        </div>
      </td>
      <td class="number muted optional">{usage && formatTokens(usage)}</td>
      <td class="number">{usage && formatCost(usage)}</td>
      <td class="number muted optional" title={formatTime(time)}>
        {run.state === 'running' ? 'now' : formatAge(time, now)}
      </td>
    </tr>
  );
}

/** A sum that leaves out unknown costs says so, lest it pass for the whole bill. */
function describeSpending(runs: RunRow[]): string {
  const costs = runs.flatMap(({ usage }) => usage?.costUsd ?? []);
  if (costs.length === 0) return 'cost unknown';
  const sum = formatCost({ costUsd: costs.reduce((total, cost) => total + cost, 0) });
  const unknown = runs.length - costs.length;
  return unknown === 0 ? `${sum} for these` : `${sum}, and ${plural(unknown, 'run')} of unknown cost`;
}
