import { accessSync, constants, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { HELPER_FOLDER } from '../protocol.ts';
import { ifPossible } from './user.ts';

/**
 * The Unix sockets that programs listen on now, and that this user could connect to. Through one such as Docker's, tmux's or
 * the session bus, a command could do anything. macOS has no such list, and allows sockets by folder.
 */
export function findSockets(env: NodeJS.ProcessEnv): string[] {
  if (process.platform !== 'linux') return [];
  const bound = ifPossible(() => readFileSync('/proc/net/unix', 'utf8').match(/(?<= )\/.*/g)) ?? [];
  // One that is mounted into a container is bound outside it, and so is not in that list.
  const mounted = [
    ...socketsIn('/run', 2),
    env.SSH_AUTH_SOCK ?? '',
    env.DOCKER_HOST?.replace('unix://', '') ?? '',
  ];
  const paths = [...new Set([...bound, ...mounted])].filter(
    (path) => path !== '' && !path.includes(`/${HELPER_FOLDER}`),
  );
  return [...new Set(paths.flatMap((path) => ifPossible(() => usableSocket(path)) ?? []))];
}

/** Those of this machine's ports that a program listens on. */
export function listeningPorts(): number[] {
  const tables = ['tcp', 'tcp6'].map((name) => ifPossible(() => readFileSync(`/proc/net/${name}`, 'utf8')));
  return [...tables.join('').matchAll(/:([\dA-F]{4}) 0+:0000 0A /g)].map(([, port = '']) =>
    parseInt(port, 16),
  );
}

function usableSocket(path: string): string | undefined {
  accessSync(path, constants.W_OK);
  const real = realpathSync.native(path);
  // The sandbox has a /dev of its own.
  return statSync(real).isSocket() && !real.startsWith('/dev/') ? real : undefined;
}

function socketsIn(folder: string, depth: number): string[] {
  return (ifPossible(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return depth > 1 ? socketsIn(path, depth - 1) : [];
    // A listing gives the kind of the file that the socket is mounted over.
    return path;
  });
}
