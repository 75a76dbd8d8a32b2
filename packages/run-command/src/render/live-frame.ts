import { stageSchema } from '@tasuki/run-contracts';
import type { AgentActivity, CallView, RunView, TaskView, WaitView } from '@tasuki/run-store';
import truncate from 'cli-truncate';
import picocolors from 'picocolors';
import stringWidth from 'string-width';
import type { Canvas } from '../watch/screen.ts';
import { describeClock, describeCost, describeTokens, localTime } from './amounts.ts';
import { countCalls, describeAgent, describeStage } from './run-words.ts';
import { oneLine } from './text.ts';

export interface Moment {
  name: string;
  view: RunView;
  now: number;
}

type Colours = ReturnType<typeof picocolors.createColors>;

const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const BAR_WIDTH = 24;
const CLOCK_WIDTH = 7;
const MOST_ROWS = 16;
const SEPARATOR = ' · ';

/** What is going on now. In a short window the list of agents gives way first, then the phases. */
export function liveFrame(moment: Moment, { columns, rows, colours, frame }: Canvas): string[] {
  const c = picocolors.createColors(colours);
  const { view, now } = moment;
  const room = Math.min(rows, MOST_ROWS);
  const waits = view.waits.filter(({ endedAt }) => endedAt === undefined);
  const top = [
    heading(moment, frame, c),
    ...progress(view, columns, c),
    ...waits.map((wait) => countdown(wait, now, c)),
  ];
  if (view.phases.length > 0 && top.length < room) top.splice(1, 0, phases(view, columns, c));
  const lines = [...top, ...atWork(moment, columns, room - top.length, c)].slice(0, room);
  return lines.map((line) => truncate(line, columns));
}

function heading({ name, view: { startedAt, usage }, now }: Moment, frame: number, c: Colours): string {
  const spinner = SPINNER[frame % SPINNER.length];
  const facts = [describeClock(now - (startedAt ?? now)), `${describeTokens(usage)} tokens`];
  facts.push(usage.costUsd === null ? 'cost unknown' : describeCost(usage));
  return `${c.cyan(spinner)} ${c.bold(oneLine(name, 32))}  ${facts.join(SEPARATOR)}`;
}

/** The earliest phases give way to those that are going. */
function phases({ phases: titles, calls }: RunView, columns: number, c: Colours): string {
  const counts = new Map(titles.map((title) => [title, { ended: 0, all: 0 }]));
  for (const { phase = '', endedAt } of calls) {
    const count = counts.get(phase);
    if (count)
      Object.assign(count, { all: count.all + 1, ended: count.ended + (endedAt === undefined ? 0 : 1) });
  }
  const parts = [...counts].map(([title, { ended, all }], index) => {
    const text = `${oneLine(title, 24)}${all > 0 ? ` ${ended}/${all}` : ''}`;
    const isGoing = ended < all || index === counts.size - 1;
    return isGoing ? c.bold(text) : c.dim(text);
  });
  return `  ${truncate(parts.join(c.dim(' › ')), columns - 2, { position: 'start' })}`;
}

function progress({ calls, tasks, plannedTasks = 0 }: RunView, columns: number, c: Colours): string[] {
  const width = Math.min(BAR_WIDTH, Math.floor(columns / 3));
  const line = (share: number, facts: (string | false)[]): string => {
    const filled = Math.floor(share * width);
    const bar = c.green('█'.repeat(filled)) + c.dim('░'.repeat(width - filled));
    return `  ${bar}  ${facts.filter(Boolean).join(SEPARATOR)}`;
  };
  const lines = [];
  if (calls.length > 0) {
    const { done, cached, failed } = countCalls(calls);
    const ended = done + cached + failed;
    const facts = [cached > 0 && `${cached} cached`, failed > 0 && c.red(`${failed} failed`)];
    lines.push(line(ended / calls.length, [`${ended}/${calls.length} calls`, ...facts]));
  }
  const all = Math.max(plannedTasks, tasks.length);
  if (all > 0) {
    const ended = tasks.filter(({ outcome }) => outcome).length;
    const asking = tasks.filter(({ outcome }) => outcome?.status === 'blocked' && outcome.asks).length;
    const blocked = tasks.filter(({ outcome }) => outcome?.status === 'blocked').length - asking;
    const share = tasks.reduce((sum, task) => sum + shareOf(task), 0) / all;
    lines.push(
      line(share, [
        `${ended}/${all} tasks`,
        tasks.length === 0 && c.dim('getting ready'),
        asking > 0 && c.yellow(`${asking} needs-you`),
        blocked > 0 && c.red(`${blocked} blocked`),
      ]),
    );
  }
  return lines;
}

function shareOf({ outcome, stages }: TaskView): number {
  const order = stageSchema.options;
  return outcome ? 1 : order.indexOf(stages.at(-1)?.stage ?? 'prepare') / (order.length - 1);
}

function countdown({ provider, until, message }: WaitView, now: number, c: Colours): string {
  const left =
    until > now ? `${describeClock(until - now)} left, until ${localTime(until).slice(-5)}` : 'trying again';
  return `  ${c.yellow(`Waiting for ${oneLine(provider, 20)}: ${left}`)}  ${c.dim(oneLine(message))}`;
}

function atWork({ view, now }: Moment, columns: number, rows: number, c: Colours): string[] {
  const workers = [...view.calls.flatMap(workerOfCall), ...view.tasks.flatMap(workerOfTask)];
  const shown = (workers.length > rows ? workers.slice(0, Math.max(rows - 1, 0)) : workers).map(
    ({ what, since, activity }) => ({
      clock: describeClock(now - since).padStart(CLOCK_WIDTH),
      name: oneLine(what),
      facts: describeActivity(activity),
    }),
  );
  const widest = (key: 'name' | 'facts'): number => Math.max(0, ...shown.map((row) => stringWidth(row[key])));
  const room = columns - CLOCK_WIDTH - 4;
  const width = Math.min(widest('name'), Math.max(room - widest('facts'), Math.ceil(room / 2), 1));
  const lines = shown.map(({ clock, name, facts }) => {
    const cut = truncate(name, width);
    return `${c.dim(clock)}  ${cut}${' '.repeat(Math.max(width - stringWidth(cut), 0))}  ${c.dim(facts)}`.trimEnd();
  });
  const more = `${workers.length - shown.length} ${shown.length > 0 ? 'more ' : ''}at work`;
  return workers.length > shown.length ? [...lines, c.dim(`${' '.repeat(CLOCK_WIDTH)}  ${more}`)] : lines;
}

function describeActivity(activity: AgentActivity): string {
  const { waitingFor, usage } = activity;
  if (waitingFor) return 'waiting';
  const hasSpent = usage.inputTokens + usage.outputTokens > 0;
  return describeAgent(activity) + (hasSpent ? `${SEPARATOR}${describeTokens(usage)}` : '');
}

interface Worker {
  what: string;
  since: number;
  activity: AgentActivity;
}

function workerOfCall(call: CallView): Worker[] {
  const { state, label, startedAt } = call;
  return state === 'running' && startedAt !== undefined
    ? [{ what: label, since: startedAt, activity: call }]
    : [];
}

function workerOfTask({ taskId, stages }: TaskView): Worker[] {
  const stage = stages.at(-1);
  if (stage?.state !== 'running') return [];
  return [{ what: `${taskId}: ${describeStage(stage)}`, since: stage.startedAt, activity: stage }];
}
