import type { Excerpt, StageView, TaskDetail } from '@tasuki/run-server/protocol';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatCost, formatDuration, formatTokens } from '../format.ts';
import { useLive, useNow } from '../live.ts';
import { ActionButtons } from '../parts/actions.tsx';
import { Fold } from '../parts/fold.tsx';
import { Empty, Loaded, Notice } from '../parts/notice.tsx';
import { Facts, Panel } from '../parts/panel.tsx';
import { Retries } from '../parts/retries.tsx';
import { StatusIcon, toneOf, toneOfTask } from '../parts/status.tsx';
import { Tabs } from '../parts/tabs.tsx';
import { Log, Text } from '../parts/text.tsx';
import { linkTo } from '../route.ts';
import { path } from '../server.ts';
import { Diffs } from './diff.tsx';

const STAGE_NAMES: Record<StageView['stage'], string> = {
  prepare: 'Prepare the worktree',
  executor: 'Agent',
  parent_validation: 'Checks',
  reporter: 'Report',
  integrate: 'Integrate',
  cleanup: 'Clean up',
  done: 'Done',
};

export function TaskPanel({ taskId }: { taskId: string }): VNode {
  const live = useLive<TaskDetail>(path`tasks/${taskId}`);
  const task = live.data?.task;
  return (
    <Panel
      title={task?.title ?? taskId}
      state={task?.state}
      back={linkTo('tasks')}
      actions={task && <ActionButtons actions={task.actions} />}
    >
      <Loaded live={live}>{(detail) => <TaskParts detail={detail} />}</Loaded>
    </Panel>
  );
}

function TaskParts({ detail }: { detail: TaskDetail }): VNode {
  const { task, usage, branch, target, answer, hint } = detail;
  const { id, state, reason, needs } = task;
  const tabs = [
    { name: 'Stages', show: () => <Stages detail={detail} /> },
    { name: 'Diff', show: () => <Diffs detail={detail} /> },
    {
      name: 'Answer',
      show: () => <Text excerpt={{ text: answer ?? '' }} absent="The agent has not answered" />,
    },
    { name: 'Logs', show: () => <Logs detail={detail} /> },
  ];
  return (
    <>
      <Facts
        of={{
          Task: id,
          Needs:
            needs.length > 0 &&
            needs.map((need) => (
              <a href={linkTo('tasks', need)} key={need}>
                {need}
              </a>
            )),
          Branch: state !== 'landed' && branch,
          Target: target,
          Tokens: usage && formatTokens(usage),
          Cost: usage && formatCost(usage),
        }}
      />
      {reason && state !== 'running' && <Notice tone={toneOfTask(state)} message={reason} hint={hint} />}
      {!task.isMilestone && <Tabs label="Parts of the task" tabs={tabs} />}
    </>
  );
}

function Stages({ detail: { task, stages } }: { detail: TaskDetail }): VNode {
  const now = useNow(task.state === 'running');
  if (stages.length === 0) return <Empty title="It has not run here" />;
  return (
    <ol class="stages">
      {stages.map(
        ({ stage, repair, state, startedAt, endedAt = now, agent, model, checks, retries, reviews }, n) => (
          <li key={n}>
            <Step state={state} ms={endedAt - startedAt}>
              <strong>{STAGE_NAMES[stage]}</strong>{' '}
              <span class="muted">
                {[repair && `repair ${repair}`, agent, model].filter(Boolean).join(' · ')}
              </span>
            </Step>
            {retries.length > 0 && <Retries retries={retries} />}
            {checks.map(({ check, passed, durationMs, logPath, endedAt: at }) => (
              <Fold
                key={`${at} ${check}`}
                startsOpen={!passed && n === stages.length - 1}
                summary={
                  <Step state={passed ? 'passed' : 'failed'} ms={durationMs}>
                    {check}
                  </Step>
                }
              >
                {() => <TaskLog taskId={task.id} name={logPath.replace(/^.*[/\\]/, '')} />}
              </Fold>
            ))}
            {reviews?.map((review, index) => (
              <Review key={index} {...review} />
            ))}
          </li>
        ),
      )}
    </ol>
  );
}

function Review({ agent, passed, findings }: NonNullable<StageView['reviews']>[number]): VNode {
  return (
    <>
      <span class="step">
        <StatusIcon state={passed ? 'passed' : 'failed'} />
        <span>Review by {agent}</span>
      </span>
      {findings.map(({ blocking, file = 'The work as a whole', line, text }, n) => (
        <Notice
          key={n}
          tone={blocking ? 'bad' : 'wait'}
          message={line ? `${file}:${line}` : file}
          hint={text}
        />
      ))}
    </>
  );
}

function Step({ state, ms, children }: { state: string; ms: number; children: ComponentChildren }): VNode {
  return (
    <span class="step">
      <StatusIcon state={state} />
      <span class="clip">{children}</span>
      <span class="number muted">
        {toneOf(state) !== 'good' && `${state} · `}
        {formatDuration(ms)}
      </span>
    </span>
  );
}

function Logs({ detail: { task, logs } }: { detail: TaskDetail }): VNode {
  const [chosen, choose] = useState('executor.log');
  const name = logs.includes(chosen) ? chosen : logs[0];
  if (name === undefined) return <Empty title="No logs yet" />;
  return (
    <>
      <select aria-label="Log" value={name} onChange={({ currentTarget }) => choose(currentTarget.value)}>
        {logs.map((log) => (
          <option key={log}>{log}</option>
        ))}
      </select>
      <TaskLog taskId={task.id} name={name} />
    </>
  );
}

function TaskLog({ taskId, name }: { taskId: string; name: string }): VNode {
  const log = useLive<Excerpt>(path`tasks/${taskId}/logs/${name}`);
  return <Loaded live={log}>{(excerpt) => <Log excerpt={excerpt} absent="It printed nothing" />}</Loaded>;
}
