import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command, Refusal, SandboxLimits } from '@tasuki/run-contracts';
import { followLinks, isHidden, mayWrite } from '@tasuki/run-system';
import { loopbackPortOf } from './limits/hosts.ts';
import { listeningPorts } from './limits/sockets.ts';
import { ifPossible } from './limits/user.ts';
import {
  READ_ONLY,
  UNREACHABLE,
  UNREADABLE,
  UNRESOLVED,
  UNSET,
  type Symptom,
  type Symptoms,
} from './symptoms.ts';

export interface Circumstances {
  command: Pick<Command, 'purpose' | 'cwd'>;
  limits: SandboxLimits;
  /** The user's variables that the command did not get. */
  withheld: readonly string[];
  /** What the proxy refused, each as `host:port`. */
  hosts: readonly string[];
}

const MOST_REFUSALS = 5;
/** A bare 403 is as likely to be a line's number, or what a test of a web server expects. */
const PROXY_ANSWER = /tunnel.*\b403\b|\b403\b.*(proxy|tunnel)|error:? 403|403:? forbidden|network allowlist/i;
/** A test that goes without its key says so, and is not what has failed. */
const DOES_WITHOUT = /\b(skip|warn)/i;
/** These resolve nowhere, which is why tests use them. */
const NO_SUCH_HOST = /\.(invalid|example)$/i;

/**
 * A line of output counts only if the sandbox does refuse what it names, and that would work outside. So a test
 * that merely prints such an error has failed. `unrelated` were refused with no sign that it mattered, as telemetry is.
 */
export function findRefusals(
  symptoms: Symptoms,
  circumstances: Circumstances,
): { refused: Refusal[]; unrelated: Refusal[] } {
  const { command, hosts } = circumstances;
  const { tail } = symptoms;
  const matters = (host: string): boolean =>
    command.purpose === 'shell' ||
    tail.trim() === '' ||
    PROXY_ANSWER.test(tail) ||
    // Without TLS, a program takes the proxy's answer for the server's.
    (!host.endsWith(':443') && /(?<!:)\b403\b/.test(tail)) ||
    tail.includes(host.replace(/:\d+$/, ''));
  const lines = symptoms.all();
  const shown = lines.flatMap((symptom) =>
    [refusedWrite, refusedRead, refusedName, refusedVariable].flatMap((find) => find(symptom, circumstances)),
  );
  const all = [...hosts.filter(matters).map(connection), ...shown, ...refusedPorts(lines, circumstances)];
  const distinct = new Map(all.map((refusal) => [`${refusal.key} ${refusal.target}`, refusal]));
  return {
    refused: [...distinct.values()].slice(0, MOST_REFUSALS),
    unrelated: hosts
      .filter((host) => !matters(host))
      .map(connection)
      .slice(0, MOST_REFUSALS),
  };
}

function refusedWrite({ line, before }: Symptom, { command, limits }: Circumstances): Refusal[] {
  // In a linked worktree git complains of this file as it tidies up, and goes on.
  if (!READ_ONLY.test(line) || line.includes('packed-refs.lock')) return [];
  const telling = [line, ...before.toReversed()].find((text) => pathsIn(text, command.cwd).length > 0) ?? '';
  const target = pathsIn(telling, command.cwd).at(-1);
  if (target === undefined || mayWrite(limits, target) || isHidden(limits, target)) return [];
  if (existsSync(target)) return canWrite(target) ? [{ key: 'write', target }] : [];
  if (/mkdir|director/i.test(telling))
    return canWrite(existingPart(target)) ? [{ key: 'write', target }] : [];
  return canWrite(dirname(target)) ? [{ key: 'write', target, entry: dirname(target) }] : [];
}

function refusedRead({ line }: Symptom, { command, limits }: Circumstances): Refusal[] {
  if (!UNREADABLE.test(line) && !UNREACHABLE.test(line)) return [];
  return pathsIn(line, command.cwd)
    .filter((path) => isHidden(limits, path) && existsSync(path))
    .map((target) => ({ key: statSync(target).isSocket() ? 'write' : 'read', target }));
}

/** No name resolves inside, so this is a program that did not go through the proxy. */
function refusedName({ line }: Symptom): Refusal[] {
  const [, host] = UNRESOLVED.exec(line) ?? [];
  return host === undefined || NO_SUCH_HOST.test(host)
    ? []
    : [{ key: 'network', target: `${host} that bypassed HTTPS_PROXY`, entry: host }];
}

function refusedVariable({ line }: Symptom, { command, withheld }: Circumstances): Refusal[] {
  // No setting gives an agent's shell a key.
  if (command.purpose === 'shell' || !UNSET.test(line) || DOES_WITHOUT.test(line)) return [];
  const words = line.split(/\W+/);
  return withheld.filter((name) => words.includes(name)).map((target) => ({ key: 'env', target }));
}

/** On Linux a command has a loopback of its own, where the machine's servers are not. */
function refusedPorts(symptoms: readonly Symptom[], { limits }: Circumstances): Refusal[] {
  const named = symptoms
    .filter(({ line }) => UNREACHABLE.test(line))
    .flatMap(({ line }) => [...line.matchAll(/(?:(?:localhost|127\.0\.0\.1|::1\]?):|\bport[ =])(\d+)/g)])
    .map(([, port]) => Number(port))
    .filter((port) => !limits.hosts.some((host) => loopbackPortOf(host) === port));
  const listening = named.length > 0 ? listeningPorts() : [];
  return named.filter((port) => listening.includes(port)).map((port) => connection(`localhost:${port}`));
}

function connection(host: string): Refusal {
  const port = loopbackPortOf(host);
  return {
    key: 'network',
    target: port === undefined ? host.replace(/:(443|80)$/, '') : `localhost:${port}`,
  };
}

/** Those in quotes, or else those that stand between colons, as in `sh: 1: cannot create /a b: Read-only file system`. */
function pathsIn(line: string, cwd: string): string[] {
  const quoted = [...line.matchAll(/(?<!\w)['"`‘]([^'"`’]+)['"`’]/g)].map(([, path = '']) => path);
  const bare = line
    .replace('unix://', '')
    .split(/: | \(|\. /)
    .flatMap((part) => /(?<=^|\s)(\/.*|[^\s/]+\/\S*$)/.exec(part)?.[0].trim() ?? []);
  return (quoted.length > 0 ? quoted : bare).flatMap(
    (path) => ifPossible(() => followLinks(resolve(cwd, path))) ?? [],
  );
}

function existingPart(path: string): string {
  return existsSync(path) ? path : existingPart(dirname(path));
}

function canWrite(path: string): boolean {
  return ifPossible(() => (accessSync(path, constants.W_OK), true)) ?? false;
}
