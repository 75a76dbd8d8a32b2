import { TasukiError, type JsonValue } from '@tasuki/run-contracts';
import { mapping, text } from '@tasuki/run-options/yaml';
import type { ScriptRequest } from '@tasuki/workflow-sandbox';
import * as z from 'zod';
import type { OpenCall } from '../replay/deliveries.ts';
import { digest } from '../replay/digest.ts';
import { labelOf } from './agent-request.ts';
import { compileAnswerSchema } from './answer-schema.ts';
import { displayOptions, parseOptions } from './arguments.ts';
import type { LastingNames } from './lasting-names.ts';

const optionsSchema = mapping({
  ...displayOptions,
  id: text.optional(),
  schema: z.custom<JsonValue>().optional(),
});

export async function readQuestion(
  request: Extract<ScriptRequest, { kind: 'ask' }>,
  names: LastingNames,
): Promise<OpenCall> {
  const { id: requestId, prompt: question, phase } = request;
  const { id: given, schema } = parseOptions('ask', optionsSchema, request.options);
  const compiled = await compileAnswerSchema(schema);
  if ('problem' in compiled)
    throw new TasukiError('invalid_input', `the schema of ask() cannot be used: ${compiled.problem}`);
  const id = names.next('ask', given, { question, schema });
  return {
    requestId,
    // An answer to another schema may not fit this one, so it is asked for again.
    identity: { kind: 'ask', content: id, options: digest({ schema }), label: labelOf(request), phase },
    work: { kind: 'ask', question: { id, question, schema } },
  };
}
