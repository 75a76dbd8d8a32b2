import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { tempFolder } from './folders.ts';

const TOOLS =
  'git sh bash env cat cp mv rm ls mkdir touch chmod ln sed awk grep head tail tr wc sort cut sleep yes true false test setsid dirname basename uname npm npx';
const SANDBOX_PROGRAMS = process.platform === 'linux' ? ['bwrap', 'socat'] : [];

interface Skipping {
  skip: (reason: string) => void;
}

/**
 * An environment with a new home, no keys, and a PATH of plain tools alone, so that no test can
 * find an agent program or a login of the machine that it runs on.
 */
export function cleanEnvironment(extra: Record<string, string> = {}): Record<string, string> {
  const bin = tempFolder();
  symlinkSync(process.execPath, join(bin, 'node'));
  const sandbox = process.env.TASUKI_TEST_SANDBOX ? SANDBOX_PROGRAMS : [];
  for (const tool of [...TOOLS.split(' '), ...sandbox]) linkProgram(bin, tool);
  return { PATH: bin, HOME: tempFolder(), GIT_CONFIG_NOSYSTEM: '1', ...extra };
}

/** Puts more of this machine's programs on an environment's PATH. Skips the test if one is missing. */
export function withPrograms<Env extends NodeJS.ProcessEnv>(
  env: Env,
  programs: readonly string[],
  { skip }: Skipping,
): Env {
  const bin = tempFolder();
  for (const program of programs) if (!linkProgram(bin, program)) skip(`it needs ${program}`);
  return { ...env, PATH: [env.PATH, bin].join(delimiter) };
}

/** A clean environment lacks the sandbox's programs, since to start one costs a test a third of a second. */
export function withSandbox<Env extends NodeJS.ProcessEnv>(env: Env, context: Skipping): Env {
  const withTools = withPrograms(env, SANDBOX_PROGRAMS, context);
  const trial = ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true'];
  if (process.platform === 'linux' && spawnSync('bwrap', trial).status !== 0)
    context.skip('it needs user namespaces');
  return withTools;
}

function linkProgram(bin: string, program: string): boolean {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path = folders.map((folder) => join(folder, program)).find((candidate) => existsSync(candidate));
  if (path) symlinkSync(path, join(bin, program));
  return path !== undefined;
}

/** A zombie counts as ended: in a container, nothing may reap it. */
export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== 'linux' || !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
  } catch {
    return false;
  }
}
