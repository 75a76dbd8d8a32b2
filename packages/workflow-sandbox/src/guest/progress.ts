import { MAX_LINE_LENGTH, MAX_LOG_LINES } from '../limits.ts';
import { send } from './host.ts';
import { describeThrown, isObject, toText } from './values.ts';

/** Where one script's log lines go, and the group that its agents are shown in. */
export interface Progress {
  isChild: boolean;
  log: (message: unknown) => void;
  phase: (title: unknown) => void;
  groupFor: (phaseOption: unknown) => string | undefined;
}

const runsByName = new Map<string, number>();
let linesLogged = 0;

export function rootProgress(): Progress {
  let current: string | undefined;
  return {
    isChild: false,
    log: (message) => writeLine(toText(message)),
    phase: (value) => {
      const title = clip(toText(value));
      if (title !== current) send({ kind: 'phase', title });
      current = title;
    },
    groupFor: (option) => (option === undefined || option === null ? current : clip(toText(option))),
  };
}

/** A child's agents stay in one group, whatever phases it names. */
export function childProgress(name: string): Progress {
  const run = (runsByName.get(name) ?? 0) + 1;
  runsByName.set(name, run);
  return {
    isChild: true,
    log: (message) => writeLine(`[${name}] ${toText(message)}`),
    phase: () => {},
    groupFor: () => (run === 1 ? `▸ ${name}` : `▸ ${name} #${run}`),
  };
}

export function createConsole({ log }: Progress): object {
  const method =
    (prefix: string) =>
    (...values: unknown[]): void =>
      log(prefix + values.map(inspect).join(' '));
  return {
    log: method(''),
    info: method(''),
    debug: method(''),
    error: method('[error] '),
    warn: method('[warn] '),
  };
}

function inspect(value: unknown): string {
  if (value instanceof Error) return `${value.name}: ${describeThrown(value).message}`;
  try {
    return (isObject(value) && JSON.stringify(value)) || toText(value);
  } catch {
    return toText(value);
  }
}

function writeLine(line: string): void {
  linesLogged++;
  if (linesLogged <= MAX_LOG_LINES) send({ kind: 'log', message: clip(line) });
  if (linesLogged === MAX_LOG_LINES + 1) {
    send({ kind: 'log', message: `The log is full at ${MAX_LOG_LINES} lines; later lines are dropped.` });
  }
}

export function clip(text: string): string {
  return text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
}
