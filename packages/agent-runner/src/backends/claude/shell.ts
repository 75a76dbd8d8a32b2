import { hash } from 'node:crypto';
import { lstatSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { JsonObject, SandboxLimits } from '@tasuki/run-contracts';
import {
  isInside,
  isKey,
  listFolder,
  parseJsonAs,
  pathsAround,
  shellWord,
  unlessMissing,
} from '@tasuki/run-system';
import * as z from 'zod';
import type { Assignment } from '../backend.ts';
import { withFile } from '../with-file.ts';

/** What one run of `claude` is given for its shell. */
export interface ShellSetup {
  /** Beats the user's and the project's settings files. */
  settings: JsonObject;
  env?: Record<string, string>;
  instructions?: string;
}

const ABOUT_REFUSALS =
  'Your shell is in a sandbox. Only the user can widen it, with `sandbox: { network: [HOST], read: [PATH], write: [PATH] }` ' +
  'in .tasuki/config.yaml. If the task needs something that is refused, name it and that key.';

const settingsFileSchema = z.object({ sandbox: z.object({ excludedCommands: z.array(z.string()) }) });

/** The program must reach its provider and its login, so it runs outside the sandbox, and confines its own shell. */
export async function withShell<T>(
  assignment: Assignment,
  run: (setup: ShellSetup) => Promise<T>,
): Promise<T> {
  const { tools, commands, cwd, folders, env, shellIsDefault } = assignment;
  // Hooks run outside any sandbox, so they need a shell that was allowed by name.
  if (!tools.includes('Bash')) return run({ settings: { disableAllHooks: true } });

  const keys = Object.keys(env).filter(isKey);
  const sandbox = (await commands.sandbox?.starts()) ? commands.sandbox : undefined;
  if (shellIsDefault && !sandbox) throw new Error('claude was given a shell for a sandbox that is not there');
  const settings = {
    ...(sandbox && { sandbox: sandboxSettings(sandbox.limitsFor(folders ?? [cwd]), keys) }),
    ...(shellIsDefault && { disableAllHooks: true, permissions: { deny: unconfinedCommands(assignment) } }),
  };
  const beforeEachCommand = [
    ...(env.CLAUDE_ENV_FILE ? [`. ${shellWord(env.CLAUDE_ENV_FILE)}`] : []),
    ...keys.map((name) => `unset ${name}`),
    ...(sandbox ? [sandbox.startScript(folders ?? [cwd]), ignorePlaceholders(cwd)] : []),
  ];
  try {
    return await withFile('env.sh', `${beforeEachCommand.join('\n')}\n`, (CLAUDE_ENV_FILE) =>
      run({ settings, env: { CLAUDE_ENV_FILE }, instructions: sandbox && ABOUT_REFUSALS }),
    );
  } finally {
    // A call without folders of its own may share `cwd` with one that is still at work.
    if (sandbox && folders) removePlaceholders(cwd);
  }
}

/** It brings a temp folder of its own. */
function sandboxSettings(limits: SandboxLimits, keys: readonly string[]): JsonObject {
  const allowed = [...limits.writable, ...limits.caches];
  const denied = limits.readOnly.filter((path) => allowed.some((folder) => isInside(folder, path)));
  return {
    enabled: true,
    failIfUnavailable: true,
    allowUnsandboxedCommands: false,
    filesystem: {
      allowWrite: allowed,
      denyWrite: denied.flatMap((path) => pathsAround(path, allowed)),
      denyRead: [...limits.hidden],
    },
    network: {
      allowedDomains: [...limits.hosts],
      allowLocalBinding: true,
      allowAllUnixSockets: process.platform === 'linux',
    },
    credentials: { envVars: keys.map((name) => ({ name, mode: 'deny' })) },
  };
}

/** Settings files can take commands out of the sandbox, and no flag puts them back. */
function unconfinedCommands({ cwd, env }: Assignment): string[] {
  const own = env.CLAUDE_CONFIG_DIR ?? join(env.HOME ?? homedir(), '.claude');
  const files = [own, join(cwd, '.claude')].flatMap((folder) =>
    ['settings.json', 'settings.local.json'].map((name) => join(folder, name)),
  );
  return files
    .map((file) => parseJsonAs(settingsFileSchema, unlessMissing(() => readFileSync(file, 'utf8')) ?? ''))
    .flatMap((settings) => settings?.sandbox.excludedCommands ?? [])
    .flatMap((pattern) => (pattern.includes('*') ? [pattern] : [pattern, `${pattern} *`]))
    .map((pattern) => `Bash(${pattern})`);
}

/** While a command runs, the sandbox puts a device at each name that it guards, such as .bashrc. `git add -A` fails on those. */
function ignorePlaceholders(cwd: string): string {
  const file = `\${TMPDIR:-/tmp}/tasuki-ignore-${hash('sha256', cwd).slice(0, 16)}`;
  return `(
    cat "$(git config --path core.excludesFile || echo "\${XDG_CONFIG_HOME:-$HOME/.config}/git/ignore")"; echo
    cd ${shellWord(cwd)} && /bin/sh -c 'for name in * .* .claude/*; do [ -c "$name" ] && echo "**/$name"; done'
  ) >"${file}" 2>/dev/null
  export GIT_CONFIG_PARAMETERS="\${GIT_CONFIG_PARAMETERS:+$GIT_CONFIG_PARAMETERS }'core.excludesFile=${file}'"`;
}

/** Outside they are empty, read-only files. Those of a program that was killed would be committed as work. */
function removePlaceholders(cwd: string): void {
  const inClaude = lstatSync(join(cwd, '.claude'), { throwIfNoEntry: false })?.isDirectory()
    ? listFolder(join(cwd, '.claude'))
    : [];
  const names = [
    ...listFolder(cwd).filter((name) => name.startsWith('.')),
    ...inClaude.map((name) => `.claude/${name}`),
  ];
  for (const path of names.map((name) => join(cwd, name))) {
    const file = lstatSync(path, { throwIfNoEntry: false });
    if (file?.isFile() && file.size === 0 && (file.mode & 0o777) === 0o444) rmSync(path, { force: true });
  }
}
