/** Those that Tasuki's own commands could set off. Newer versions of git also read hooks from the config. */
const EVENTS =
  `reference-transaction post-index-change post-checkout post-merge post-rewrite pre-auto-gc pre-push
  pre-commit prepare-commit-msg commit-msg post-commit`.split(/\s+/);

const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  ...EVENTS.map((event) => `hook.${event}.enabled=false`),
]
  .map((setting) => `'${setting}'`)
  .join(' ');

/** A hook may be an agent's code, or call it, so only a git that the `CommandRunner` starts may run one. */
export function withHooksOff(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  // This is how git hands on `-c`, and the last value of a key counts.
  return { ...env, GIT_CONFIG_PARAMETERS: `${env.GIT_CONFIG_PARAMETERS ?? ''} ${SETTINGS}`.trim() };
}
