import type { JsonObject } from '@tasuki/run-contracts';
import { request } from './calls.ts';
import type { Progress } from './progress.ts';
import { copyData, isObject, toText } from './values.ts';

export function agent(progress: Progress, prompt: unknown, given: unknown): Promise<unknown> {
  const isRecord = typeof given === 'object' && given !== null && !Array.isArray(given);
  // Without a `toJSON` of their own, the options are still an object once they are sent.
  const options = (isRecord ? { ...given, toJSON: undefined } : {}) as unknown as JsonObject;
  return request({ kind: 'agent', prompt: toText(prompt), options, phase: progress.groupFor(options.phase) });
}

export function diff(_progress: Progress, range: unknown): Promise<unknown> {
  if (range !== undefined && typeof range !== 'string') {
    throw new TypeError("diff() expects nothing, or a range such as 'main...HEAD'");
  }
  return request({ kind: 'diff', range });
}

export function workflow({ isChild }: Progress, target: unknown, args: unknown): Promise<unknown> {
  if (isChild)
    throw new Error('workflow() cannot be called from a child workflow: nesting is one level deep');
  return request({ kind: 'workflow', ref: toReference(target) }, copyData(args));
}

function toReference(target: unknown): { name: string } | { scriptPath: string } {
  if (typeof target === 'string') return { name: target };
  const scriptPath = isObject(target) ? target.scriptPath : undefined;
  if (typeof scriptPath === 'string') return { scriptPath };
  throw new TypeError('workflow() expects the name of a workflow, or { scriptPath }');
}
