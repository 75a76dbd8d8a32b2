import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

// A killed runner can end nothing. So a shell outside its session is told of each program, and
// when its input closes, it ends those that are left, as `endTree` would have.

/** Nobody hears an orphan's answer, so it gets no longer than it needs to finish a write. */
const LONGEST_ORPHAN_S = 60;

/** A line is `TAG SECONDS GROUP`, or `TAG` for a tree that has ended. A group that has emptied may pass to a stranger. */
const SCRIPT = String.raw`
trap '' HUP INT TERM
while read -r tag rest; do
  if [ -n "$rest" ]; then eval "$tag=\$rest"; else unset "$tag"; fi
done
set | sed -n "/^TASUKI_TREE_/ { s/'//g; s/=/ /p; }" | while read -r tag left group; do
  while [ "$left" -ge -3 ]; do
    [ -n "$group" ] && kill -s 0 -- "$group" || group=
    set -- $group $(grep -l "$tag=" /proc/[0-9]*/environ | cut -d/ -f3)
    [ $# -gt 0 ] || break
    [ "$left" -ne 0 ] || kill -s TERM -- "$@"
    [ "$left" -gt -2 ] || kill -s KILL -- "$@"
    sleep 1
    left=$((left - 1))
  done &
done`;

export interface WatchedTree {
  /** To be called once the program has started. */
  leads(pid: number): void;
  release(): void;
}

let input: Socket | undefined;

/** Should this process die, the tree is ended when its time is up. */
export function watchTree(tag: string, timeLeftMs: () => number): WatchedTree {
  let [group, told] = ['', ''];
  const update = (): void => {
    const line = `${tag} ${Math.min(Math.ceil(timeLeftMs() / 1000), LONGEST_ORPHAN_S)} ${group}`;
    if (line !== told) tell((told = line));
  };
  update();
  const timer = setInterval(update, 1_000).unref();
  return {
    leads: (pid) => {
      group = `-${pid}`;
      update();
    },
    release: () => {
      clearInterval(timer);
      tell(tag);
    },
  };
}

function tell(line: string): void {
  if (!input?.writable) input = startWatchdog();
  input?.write(`${line}\n`);
}

/** If it cannot start, the process records are still there for the next run. */
function startWatchdog(): Socket | undefined {
  try {
    const shell = spawn('/bin/sh', ['-c', SCRIPT, 'tasuki-watchdog'], {
      cwd: '/',
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    shell.on('error', () => {}).unref();
    return (shell.stdin as Socket | undefined)?.on('error', () => {}).unref();
  } catch {
    return undefined;
  }
}
