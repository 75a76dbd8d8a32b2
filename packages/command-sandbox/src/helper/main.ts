import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { SandboxManager } from '@anthropic-ai/sandbox-runtime/dist/sandbox/sandbox-manager.js';
import type { SandboxLimits } from '@tasuki/run-contracts';
import {
  COMMAND_VARIABLE,
  HELPER_FOLDER,
  type HelperCalls,
  type HelperReply,
  type HelperRequest,
  type HelperSetup,
} from '../protocol.ts';
import { innerScript, outerScript, type ScriptSetup } from './scripts.ts';
import { planMounts } from './mounts.ts';

/** A socket's whole path must fit in about 100 bytes. */
const LONGEST_TEMP = 30;
const isLinux = process.platform === 'linux';

let folder: string | undefined;
let scriptSetup: ScriptSetup;
/** By the id of each command that is running. */
const refusedHosts = new Map<string, Set<string>>();

const calls: HelperCalls = { start, wrap, finish };

process.on('message', ({ turn, name, args }: HelperRequest) => {
  const reply = (rest: Omit<HelperReply, 'turn'>): unknown => process.send?.({ turn, ...rest }, () => {});
  (calls[name] as (...given: unknown[]) => Promise<unknown>)(...args).then(
    (result) => reply({ result }),
    (error: Error) => reply({ error: error.message }),
  );
});
// On its way out, the library ends its relay.
for (const event of ['disconnect', 'SIGTERM', 'SIGHUP']) process.on(event, () => process.exit());
process.on('exit', () => folder && rmSync(folder, { recursive: true, force: true }));

async function start({ hosts, temp, socketPaths, bwrapPath, socatPath }: HelperSetup): Promise<void> {
  folder = realpathSync(mkdtempSync(join(temp.length > LONGEST_TEMP ? '/tmp' : temp, HELPER_FOLDER)));
  Object.assign(process.env, { TMPDIR: folder, HOME: folder });
  // The library guards names such as .bashrc below its own folder, with placeholders that git would commit.
  process.chdir('/dev');
  // macOS allows sockets by folder, and the system's temp folders hold those of other programs.
  const ownTemp = isLinux ? temp : join(folder, 'tmp');
  mkdirSync(ownTemp, { recursive: true });

  await SandboxManager.initialize({
    network: {
      allowedDomains: [...hosts],
      deniedDomains: [],
      allowLocalBinding: true,
      // Test runners talk to their workers through these. On Linux, those of other programs are hidden one by one.
      allowAllUnixSockets: isLinux,
      allowUnixSockets: [ownTemp, ...socketPaths],
    },
    filesystem: { allowWrite: [], denyWrite: [], denyRead: [] },
    allowPty: true,
    // Without it, Go cannot verify a certificate on macOS.
    enableWeakerNetworkIsolation: true,
    bwrapPath,
    socatPath,
    javaAgentJarPath: join(__dirname, 'srt-proxy-agent.jar'),
    // Neither is needed as it is set up here. These keep the library from looking for them.
    ripgrep: { command: 'true' },
    seccomp: { argv0: 'unused' },
  });
  SandboxManager.getSandboxViolationStore().subscribe((violations) => {
    const { command = '', line = '' } = violations.at(-1) ?? {};
    const [, host, port] = /^deny network-outbound (\S+):(\d+) /.exec(line) ?? [];
    const name = line.includes('a loopback address') ? 'localhost' : host;
    if (name) refusedHosts.get(command)?.add(`${name}:${port}`);
  });

  scriptSetup = {
    temp: ownTemp,
    shieldsWrapper: isLinux && spawnSync('/usr/bin/env', ['--default-signal=TERM', 'true']).status === 0,
  };
  await tryCommand();
}

async function tryCommand(): Promise<void> {
  const script = await wrap('trial', {
    writable: [],
    temp: [],
    caches: [],
    readOnly: [],
    hidden: [],
    hosts: [],
  });
  const env = { ...process.env, [COMMAND_VARIABLE]: 'true' };
  const { status, stderr } = spawnSync('/bin/sh', ['-c', script], { env, encoding: 'utf8', timeout: 60_000 });
  await finish('trial');
  if (status !== 0) throw new Error(stderr || 'a trial command failed');
}

async function wrap(id: string, limits: SandboxLimits, startScript = ''): Promise<string> {
  const { filesystem, lastMounts } = planMounts({
    ...limits,
    temp: [...limits.temp, scriptSetup.temp],
    // What is in these two runs outside the sandbox.
    readOnly: [...limits.readOnly, folder ?? '', __dirname],
  });
  const inner = innerScript(startScript, scriptSetup);
  const names = { commandId: id, commandText: id };
  const wrapped = await SandboxManager.wrapWithSandbox(inner, '/bin/sh', { filesystem }, undefined, names);
  refusedHosts.set(id, new Set());
  return outerScript(wrapped, lastMounts, scriptSetup);
}

async function finish(id: string): Promise<string[]> {
  const hosts = [...(refusedHosts.get(id) ?? [])];
  refusedHosts.delete(id);
  SandboxManager.cleanupAfterCommand();
  return hosts;
}
