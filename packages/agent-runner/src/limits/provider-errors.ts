import { failure, type SessionEnd } from '../backends/backend.ts';

export interface ProviderError {
  /** Absent when no HTTP answer came. */
  status?: number;
  message: string;
  resetsAt?: number;
}

const NO_FUNDS =
  /credit balance|spend(ing)?[ _](limit|cap)|specified .{0,20}usage limits|quota exceeded|insufficient_quota/i;

/** What an error of a model provider means for the call. `keyHint` says how to mend a bad key. */
export function judgeProviderError(
  { status, message, resetsAt }: ProviderError,
  keyHint: string,
): SessionEnd {
  if (status === 401) return { status: 'unusable', message, hint: keyHint };
  if (status === 402 || NO_FUNDS.test(message)) {
    return { status: 'unusable', message, hint: 'Add credit to the account or raise its spending limit.' };
  }
  if (status === 429) return { status: 'unavailable', cause: 'limit', message, resetsAt };
  if (status === 500) return { status: 'unavailable', cause: 'server_error', message };
  if (status === undefined || status === 408 || status === 409 || status > 500) {
    return { status: 'unavailable', cause: 'outage', message };
  }
  return failure('request_rejected', message);
}
