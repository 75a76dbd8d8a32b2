import type { Readable, Writable } from 'node:stream';
import type { HostOptions } from './options.ts';

export interface McpOptions extends Omit<HostOptions, 'onNotification'> {
  /** The version that the server reports. */
  version: string;
  input: Readable;
  output: Writable;
  /** Ends the server, as does the end of `input`. */
  signal?: AbortSignal;
}

/** Serves the tools over MCP's stdio transport. Resolves when it has ended, and has cancelled its runs. */
export async function serveMcp(options: McpOptions): Promise<void> {
  return (await import('./mcp-server.ts')).serve(options);
}
