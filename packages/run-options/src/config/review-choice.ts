import * as z from 'zod';
import { mapping, numeric, text } from '../yaml/fields.ts';

/** In place of an agent's name. */
export const NO_REVIEWER = 'off';

/** The key `review`, of the config or of a task. A name alone, `off` and `on` are short for a mapping. */
export const reviewChoiceSchema = z.preprocess(
  (value) => {
    if (typeof value !== 'string' && typeof value !== 'boolean') return value;
    if (/^(off|false|no|none)$/i.test(String(value))) return { agent: NO_REVIEWER };
    return /^(on|true|yes)$/i.test(String(value)) ? {} : { agent: value };
  },
  mapping({
    agent: text.optional().describe('The reviewer. It can only read.'),
    model: text.optional(),
    rounds: numeric(z.int().min(0).max(20))
      .optional()
      .describe('How often it may send the work back before you decide. Default: 2.'),
  }),
);
export type ReviewChoice = z.infer<typeof reviewChoiceSchema>;
