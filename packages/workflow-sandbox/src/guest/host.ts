import type { GuestMessage, NativeArgument, NativeCall, NativeResult, NativeType } from '../protocol.ts';

/** The worker wraps this bundle in a function of `host`, so no script can reach it. */
declare const host: { send(json: string): void; callNative(json: string): string };

export function send(message: GuestMessage): void {
  host.send(JSON.stringify(message));
}

/** Has Node build an object from `init` and call, set or read one of its members. */
export function callNative(
  type: NativeType,
  init: unknown[],
  member: string,
  args: unknown[] = [],
): { value?: unknown; text: string } {
  const call: NativeCall = [type, init, member, args.map(encode)];
  const result = JSON.parse(host.callNative(JSON.stringify(call))) as NativeResult;
  if (!('error' in result)) return result;
  throw new (result.error.name === 'RangeError' ? RangeError : TypeError)(result.error.message);
}

function encode(value: unknown): NativeArgument {
  if (typeof value === 'bigint') return { bigint: String(value) };
  if (typeof value !== 'number' && !(value instanceof Date)) return { json: value };
  return { number: Object.is(value, -0) ? '-0' : String(Number(value)) };
}
