import { shellWord } from '@tasuki/run-system';
import { COMMAND_VARIABLE } from '../protocol.ts';

export interface ScriptSetup {
  temp: string;
  /** Whether `env` can give a command back a signal that its parents ignore. */
  shieldsWrapper: boolean;
}

/** The first of bubblewrap's arguments after the library's mounts. */
const AFTER_MOUNTS = ' --dev /dev --unshare-pid ';

/** Runs outside the sandbox, and starts it. */
export function outerScript(wrapped: string, lastMounts: readonly string[], setup: ScriptSetup): string {
  if (lastMounts.length > 0 && !wrapped.includes(AFTER_MOUNTS))
    throw new Error('its folders cannot be mounted');
  const mounts = lastMounts.map((word) => ` ${shellWord(word)}`).join('');
  return [
    // When bubblewrap ends, all inside is killed at once, so it must outlast the SIGTERM that gives a command its grace.
    ...(setup.shieldsWrapper ? [`trap '' TERM`] : []),
    'export TASUKI_GIT_CONFIG="$GIT_CONFIG_PARAMETERS"',
    wrapped.replace(AFTER_MOUNTS, () => mounts + AFTER_MOUNTS),
    // As the last line it would replace this shell, and so die with a runner that is killed, with no grace either.
    'exit $?',
  ].join('\n');
}

/** Runs inside, and mends the environment that the library has set. */
export function innerScript(startScript: string, setup: ScriptSetup): string {
  return [
    `export TMPDIR=${shellWord(setup.temp)}`,
    // At level 0, bash takes the pipe on its input for a remote login, and complains that .bashrc is hidden.
    'export SHLVL=2',
    startScript,
    'GIT_CONFIG_PARAMETERS="$GIT_CONFIG_PARAMETERS${TASUKI_GIT_CONFIG:+ $TASUKI_GIT_CONFIG}"',
    `eval "unset ${COMMAND_VARIABLE} TASUKI_GIT_CONFIG; set -- $${COMMAND_VARIABLE}"`,
    // The shell is there for a program whose path has an equals sign, which `env` would take for a variable.
    setup.shieldsWrapper
      ? `exec /usr/bin/env --default-signal=TERM /bin/sh -c 'exec "$@"' sh "$@"`
      : 'exec "$@"',
  ].join('\n');
}
