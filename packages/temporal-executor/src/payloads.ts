import type { GitRemote } from '@tasuki/repo-integration/remote';
import { TasukiError } from '@tasuki/run-contracts';
import type * as z from 'zod';
import { payloadSchema, PROTOCOL_VERSION, type Payload } from './protocol.ts';

/** Temporal warns at twice this, and refuses at 2 MB. */
const LARGEST_INLINE_BYTES = 256 * 1024;

type TextStore = Pick<GitRemote, 'pushText' | 'fetchText'>;

/** A large content goes to the git remote, and the payload only names it. */
export async function toPayload(content: unknown, run: string, remote: TextStore): Promise<Payload> {
  const text = JSON.stringify(content);
  const carried =
    Buffer.byteLength(text) <= LARGEST_INLINE_BYTES
      ? { content }
      : { commit: await remote.pushText(run, text) };
  return { version: PROTOCOL_VERSION, run, ...carried };
}

export async function fromPayload<T>(
  payload: unknown,
  schema: z.ZodType<T>,
  remote: TextStore,
): Promise<{ run: string; content: T }> {
  const { run, content, commit } = understood(payloadSchema, payload);
  return {
    run,
    content: understood(schema, commit ? JSON.parse(await remote.fetchText(run, commit)) : content),
  };
}

function understood<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw new TasukiError('no_worker', 'the coordinator and the worker do not understand each other', {
    hint: 'Run the same version of Tasuki on both.',
    cause: parsed.error,
  });
}
