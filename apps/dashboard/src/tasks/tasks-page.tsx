import type { TaskRow } from '@tasuki/run-server/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { matches } from '../format.ts';
import { useLive } from '../live.ts';
import { Search, StateFilter } from '../parts/filters.tsx';
import { Empty, Loaded } from '../parts/notice.tsx';
import { Status, toneOfTask, Tones } from '../parts/status.tsx';
import { Tabs } from '../parts/tabs.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import { linkTo, moveTo } from '../route.ts';
import { TaskGraph } from './task-graph.tsx';
import { TaskPanel } from './task-panel.tsx';

export function TasksPage({ taskId }: { taskId?: string }): VNode {
  return (
    <Loaded live={useLive<TaskRow[]>('tasks')}>
      {(tasks) =>
        tasks.length > 0 ? (
          <Tones.Provider value={toneOfTask}>
            <Tasks tasks={tasks} selected={taskId} />
          </Tones.Provider>
        ) : (
          <Empty title="This project has no tasks">
            List them in <code>.tasuki/tasks.yaml</code>, or start one with <code>tasuki task "…"</code>.
          </Empty>
        )
      }
    </Loaded>
  );
}

function Tasks({ tasks, selected }: { tasks: TaskRow[]; selected?: string }): VNode {
  const [query, setQuery] = useState('');
  const [state, setState] = useState<string>();
  const wanted = tasks.filter(
    (task) => (state ?? task.state) === task.state && matches(query, task.id, task.title),
  );
  const tabs = [
    { name: 'Graph', show: () => <TaskGraph tasks={tasks} wanted={wanted} selected={selected} /> },
    { name: 'List', show: () => <TaskList tasks={wanted} selected={selected} /> },
  ];
  return (
    <>
      <div class="bar">
        <h1>Tasks</h1>
        <StateFilter states={tasks.map((task) => task.state)} chosen={state} onChoose={setState} />
        <Search label="Find a task" onSearch={setQuery} />
      </div>
      <div class="split">
        <section class="card" aria-label="Tasks">
          <Tabs label="Ways to see the tasks" tabs={tabs} />
        </section>
        {selected && <TaskPanel key={selected} taskId={selected} />}
      </div>
    </>
  );
}

function TaskList({ tasks, selected }: { tasks: TaskRow[]; selected?: string }): VNode {
  if (tasks.length === 0) return <Empty title="No task matches" />;
  return (
    <VirtualList
      label="Tasks"
      rows={tasks}
      keyOf={({ id }) => id}
      selected={selected}
      onSelect={(id) => moveTo(linkTo('tasks', id))}
    >
      {({ id, title, state, reason }) => (
        <div class="task-line">
          <Status state={state} />
          <span class="id clip">{id}</span>
          <span class="clip">
            {title} <span class="muted">{reason}</span>
          </span>
        </div>
      )}
    </VirtualList>
  );
}
