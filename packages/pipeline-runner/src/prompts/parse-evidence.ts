import { targetCoverageSchema, validationSchema, type Evidence } from '@tasuki/run-contracts';
import { parseJsonAs, type SecretMask } from '@tasuki/run-system';
import * as z from 'zod';
import { clipEnd } from '../text/clip.ts';

/** With any project's prefix, so that one agent program serves every kind of project. */
const EVIDENCE_TAG = '[a-z]+_executor_evidence';

const COMMIT_MESSAGE = /<commit_message>((?:(?!<commit_message>)[^]){0,8000}?)<\/commit_message>/gi;

const MAX_VALIDATIONS = 50;
const MAX_TARGETS = 1_000;
const list = z.array(z.record(z.string(), z.unknown()).catch({})).catch([]);
const envelopeSchema = z.object({
  final_message: z.unknown().optional(),
  commit_message: z.unknown().optional(),
  validations: list,
  target_coverage: list,
});

/** Never fails: without a sound envelope, the answer is the final message and nothing else is claimed. */
export function parseEvidence(answer: string, mask: SecretMask): Evidence {
  const commitMessage = [...answer.matchAll(COMMIT_MESSAGE)].at(-1)?.[1];
  const { body, rest } = splitLastEnvelope(answer.replace(COMMIT_MESSAGE, ''));
  const envelope = parseJsonAs(envelopeSchema, body);
  const text = (value: unknown, maxLength: number): string | undefined =>
    (typeof value === 'string' && clipEnd(mask(value.trim()), maxLength)) || undefined;

  const validations = (envelope?.validations ?? []).flatMap(({ command, status, summary, reason }) => {
    const entry = {
      command: text(command, 500),
      status,
      summary: text(summary, 1_000) ?? '',
      reason: text(reason, 1_000),
    };
    return validationSchema.safeParse(entry).data ?? [];
  });
  const targetCoverage = (envelope?.target_coverage ?? []).flatMap(({ target, status, path, reason }) => {
    const entry = {
      target: text(target, 4_000),
      status,
      path: text(path, 4_000),
      reason: text(reason, 1_000),
    };
    return targetCoverageSchema.safeParse(entry).data ?? [];
  });
  return {
    finalMessage: text(envelope?.final_message, 4_000) ?? text(rest, 4_000) ?? '',
    commitMessage: text(envelope?.commit_message, 8_000) ?? text(commitMessage, 8_000),
    validations: validations.slice(0, MAX_VALIDATIONS),
    targetCoverage: targetCoverage.slice(0, MAX_TARGETS),
  };
}

export function splitLastEnvelope(answer: string): { body: string; rest: string } {
  const lastTag = (tag: string, text: string): RegExpExecArray | undefined =>
    [...text.matchAll(new RegExp(tag, 'gi'))].at(-1);
  const close = lastTag(`</${EVIDENCE_TAG}>`, answer);
  const open = close && lastTag(`<${EVIDENCE_TAG}>`, answer.slice(0, close.index));
  if (!close || !open) return { body: '', rest: answer };
  const body = answer.slice(open.index + open[0].length, close.index);
  return {
    body: body.trim().replace(/^```\w*|```$/g, ''),
    rest: answer.slice(0, open.index) + answer.slice(close.index + close[0].length),
  };
}
