import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { SandboxSettings } from '@tasuki/run-contracts';
import { captureCommand, throughShell, type CommandRequest } from '@tasuki/run-system';
import { cleanEnvironment, tempFolder, tempRepository, withSandbox } from '@tasuki/test-kit';
import { onTestFinished, type TestContext } from 'vitest';
import { sandboxCommands } from '../src/index.ts';

/** A checkout, a home and two tasks' folders, all in the temp folder, which commands may otherwise write to. */
export function newSite(context: TestContext, variables: Record<string, string> = {}) {
  const env = withSandbox(cleanEnvironment(variables), context);
  const checkout = tempRepository();
  const tasks = tempFolder({ 'own [1]/a.txt': 'own', 'other/a.txt': 'other' });
  const own = join(tasks, 'own [1]');
  const notices: string[] = [];
  const site = {
    env,
    home: env.HOME ?? '',
    checkout,
    tasks,
    own,
    notices,
    open: (settings?: SandboxSettings | 'off') => {
      const onNotice = (message: string) => notices.push(message);
      const commands = sandboxCommands({ checkout, readOnly: [tasks], env: site.env, settings, onNotice });
      return (line: string, more: Partial<CommandRequest> = {}) => {
        const request = {
          purpose: 'check' as const,
          argv: throughShell(line),
          cwd: own,
          env: site.env,
          ...more,
        };
        return captureCommand(commands, request, { keep: 100_000, mask: (text) => text });
      };
    },
  };
  return site;
}

/** A server on the machine's loopback, outside any sandbox. Gives its port. */
export async function serve(listener: RequestListener, socket?: string): Promise<number> {
  const server = createServer(listener).listen(socket ? { path: socket } : { port: 0, host: '127.0.0.1' });
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}
