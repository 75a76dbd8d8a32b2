import { setTimeout as sleep } from 'node:timers/promises';
import Anthropic, { APIError } from '@anthropic-ai/sdk';
import { messageOf } from '@tasuki/run-contracts';
import type { Timing } from '../../limits/timing.ts';
import type { SessionObserver, SessionEnd } from '../backend.ts';
import { reportedUsageOf } from '../../cost/usage.ts';
import { judgeProviderError, type ProviderError } from '../../limits/provider-errors.ts';

type ModelAnswer = { status: 'received'; message: Anthropic.Message } | SessionEnd;

/** Streams one message, and tries again after a blip. */
export type AskModel = (
  request: Anthropic.MessageStreamParams,
  observer: SessionObserver,
  signal: AbortSignal,
) => Promise<ModelAnswer>;

const QUICK_RETRIES = 2;
const KEY_HINT = 'Set ANTHROPIC_API_KEY to a valid key, or choose another agent.';
/** An error in mid-stream has a type and no status. */
const STATUS_BY_TYPE: Record<string, number> = {
  invalid_request_error: 400,
  authentication_error: 401,
  billing_error: 402,
  permission_error: 403,
  not_found_error: 404,
  rate_limit_error: 429,
  api_error: 500,
};

export function connectModel(env: NodeJS.ProcessEnv, { retryMs, stallMs }: Timing): AskModel {
  const apiKey = env.ANTHROPIC_API_KEY?.trim();
  const authToken = env.ANTHROPIC_AUTH_TOKEN?.trim();
  const baseURL = env.ANTHROPIC_BASE_URL?.trim() || null;
  if (!apiKey && !authToken) return unusable('The api agent has no key', KEY_HINT);
  if (baseURL && !(URL.canParse(baseURL) && /^https?:/i.test(baseURL))) {
    return unusable('ANTHROPIC_BASE_URL is not an HTTP URL', 'Correct it or unset it.');
  }
  // With both given, even as `null`, the SDK looks for no credential or URL of its own.
  const client = new Anthropic({
    ...(apiKey ? { apiKey } : { authToken }),
    baseURL,
    // The SDK's own retries would sleep through any `retry-after`, unseen by the gate.
    maxRetries: 0,
    timeout: stallMs,
    streamIdleTimeout: stallMs,
    logLevel: 'off',
  });
  return async (request, observer, signal) => {
    for (let retries = 0; ; retries++) {
      const answer = await streamMessage(client, request, observer, signal);
      if (answer.status !== 'unavailable' || retries === QUICK_RETRIES) return answer;
      const pauseMs = retryMs * 2 ** retries;
      if ((answer.resetsAt ?? 0) > Date.now() + pauseMs) return answer;
      observer.log(`[trying again: ${answer.message}]\n`);
      await sleep(pauseMs, undefined, { signal }).catch(() => {});
    }
  };
}

function unusable(message: string, hint: string): AskModel {
  return () => Promise.resolve({ status: 'unusable', message, hint });
}

async function streamMessage(
  client: Anthropic,
  request: Anthropic.MessageStreamParams,
  observer: SessionObserver,
  signal: AbortSignal,
): Promise<ModelAnswer> {
  if (signal.aborted) return { status: 'cancelled' };
  let usage: Anthropic.Usage | undefined;
  try {
    const message = await client.messages
      .stream(request, { signal })
      .on('streamEvent', (_, soFar) => (usage = soFar.usage))
      .on('text', (text) => observer.log(text))
      .finalMessage();
    observer.served();
    return { status: 'received', message };
  } catch (error) {
    return signal.aborted ? { status: 'cancelled' } : judgeProviderError(readError(error), KEY_HINT);
  } finally {
    if (usage) observer.spent(reportedUsageOf(usage));
  }
}

function readError(thrown: unknown): ProviderError {
  if (!(thrown instanceof APIError)) return { message: `The stream broke off: ${messageOf(thrown)}` };
  const error = thrown as APIError;
  const status = error.status ?? STATUS_BY_TYPE[error.type ?? ''];
  const parts = [error.status, error.errorCode, error.apiMessage ?? error.message].filter(Boolean);
  return { status, message: `API error: ${parts.join(' ')}`, resetsAt: readReset(error.headers) };
}

function readReset(headers: Headers | undefined): number | undefined {
  const planReset = Number(headers?.get('anthropic-ratelimit-unified-reset'));
  if (planReset && headers?.get('anthropic-ratelimit-unified-status') === 'rejected') return planReset * 1000;
  const afterMs = Number(headers?.get('retry-after-ms'));
  if (afterMs) return Date.now() + afterMs;
  const after = headers?.get('retry-after');
  if (!after) return undefined;
  return Number.isFinite(Number(after)) ? Date.now() + Number(after) * 1000 : Date.parse(after) || undefined;
}
