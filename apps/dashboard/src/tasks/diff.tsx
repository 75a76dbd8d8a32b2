import type { Excerpt, TaskDetail } from '@tasuki/run-server/protocol';
import { Fragment, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { useFetched } from '../live.ts';
import { Fold } from '../parts/fold.tsx';
import { Empty, Loaded } from '../parts/notice.tsx';
import { usePaging } from '../parts/paging.tsx';
import { path } from '../server.ts';

interface FileDiff {
  name: string;
  /** What git says of the file itself: that it is new, renamed or binary, or has a new mode. */
  notes: string[];
  lines: string[];
}

const KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };
const MOST_OPEN_FILES = 10;
const LINES_PER_PAGE = 500;

export function Diffs({ detail: { task, changes } }: { detail: TaskDetail }): VNode {
  if (changes.length === 0) return <Empty title="No work has been committed" />;
  return (
    <div class="diff">
      {changes.map(({ repository, range }) => (
        <Fragment key={repository}>
          {changes.length > 1 && <h3>{repository}</h3>}
          <Diff source={path`tasks/${task.id}/diffs/${repository}`} range={range} />
        </Fragment>
      ))}
    </div>
  );
}

function Diff({ source, range }: { source: string; range: string }): VNode {
  const diff = useFetched<Excerpt>(source, range);
  return <Loaded live={diff}>{(excerpt) => <Files {...excerpt} />}</Loaded>;
}

function Files({ text, note }: Excerpt): VNode {
  const files = useMemo(
    () =>
      text
        .split(/(?:^|\n)diff --git /)
        .slice(1)
        .map(parseFile),
    [text],
  );
  if (files.length === 0) return <Empty title="It changed nothing" />;
  return (
    <>
      {note && <p class="aside">{note}</p>}
      {files.map((file, n) => (
        <Fold key={n} startsOpen={n < MOST_OPEN_FILES} summary={<FileSummary {...file} />}>
          {() => <Lines {...file} />}
        </Fold>
      ))}
    </>
  );
}

function FileSummary({ name, lines }: FileDiff): VNode {
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  return (
    <span class="step">
      <code class="clip">{name}</code>
      <span class="number">
        <span class="good">+{count('+')}</span> <span class="bad">−{count('-')}</span>
      </span>
    </span>
  );
}

function Lines({ notes, lines }: FileDiff): VNode {
  const [shown, more] = usePaging([...notes, ...lines], LINES_PER_PAGE);
  return (
    <>
      <pre>
        {shown.map((line, n) => (
          <div key={n} class={n < notes.length ? 'hunk' : KINDS[line.charAt(0)]}>
            {line}
          </div>
        ))}
      </pre>
      {more}
    </>
  );
}

function parseFile(text: string): FileDiff {
  const [paths = '', ...rest] = text.replace(/\n$/, '').split('\n');
  const firstHunk = rest.findIndex((line) => line.startsWith('@@'));
  const head = firstHunk < 0 ? rest : rest.slice(0, firstHunk);
  return {
    name: /^a\/(.*) b\/\1$/.exec(paths)?.[1] ?? paths,
    notes: head.filter((line) => !/^(index|---|\+\+\+) /.test(line)),
    lines: rest.slice(head.length),
  };
}
