import type { SandboxSettings } from '@tasuki/run-contracts';
import * as z from 'zod';
import { flag, mapping, pathsOf, text, wordsOf } from '../yaml/fields.ts';

const HOST = /^(localhost|(\*\.)?[\w-]+(\.[\w-]+)+|\[[\da-f:]+\])(:([1-9]\d*))?$/i;
const LOOPBACK_WITHOUT_PORT = /^(localhost|127\.[\d.]+|\[::1\])$/i;

const host = text.superRefine((written, context) => {
  const match = HOST.exec(written);
  if (!match || Number(match[5] ?? 0) > 65_535)
    context.addIssue(`"${written}" is not a host such as example.com, "*.example.com" or localhost:5432`);
  else if (LOOPBACK_WITHOUT_PORT.test(written))
    context.addIssue(`"${written}" needs a port, as in ${written}:5432`);
});

const path = text.superRefine((written, context) => {
  if (/[*?]|\$[{\w]|^~[^/]/.test(written))
    context.addIssue(
      `"${written}" must be a plain path: only a leading ~/ is expanded, and a folder covers all that is in it`,
    );
});

const variable = text.superRefine((written, context) => {
  if (!/^\w+$/.test(written)) context.addIssue('must be a variable’s name alone, such as OPENAI_API_KEY');
});

export const sandboxSchema: z.ZodType<SandboxSettings | 'on' | 'off'> = z
  .preprocess(
    (value) => {
      const isOn = flag.safeParse(value).data;
      return isOn === undefined ? value : isOn ? 'on' : 'off';
    },
    z.union([
      z.enum(['on', 'off']),
      mapping({
        network: wordsOf(host)
          .default([])
          .describe('Hosts that commands may reach besides the package registries.'),
        read: pathsOf(path).default([]).describe('Credential files that commands may read after all.'),
        write: pathsOf(path).default([]).describe('More paths that commands may write to, and Unix sockets.'),
        env: wordsOf(variable)
          .default([])
          .describe('Keys that set-up, fixes, hooks and checks get after all.'),
      }),
    ]),
  )
  .default('on')
  .describe('Confines agents’ shells, set-up, fixes, hooks and checks.');
