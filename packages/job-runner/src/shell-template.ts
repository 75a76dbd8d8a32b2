import { TasukiError } from '@tasuki/run-contracts';
import { PLACEHOLDER, type TemplateValues } from './template.ts';

// A value that could mean something to the shell never enters the script. It travels in the
// environment, and the script refers to it in the way that the quoting around it calls for.

export interface ShellScript {
  script: string;
  env: Record<string, string>;
}

type Quoting = 'none' | 'double' | 'single' | 'literal-document';

const PLAIN_WORD = /^[\w@%+:,./-]+$/;
const DOCUMENT_START = /^<<-?[ \t]*(?<quote>['"\\]?)(?<word>\w+)['"]?(?<restOfLine>.*\n)?/;

export function fillShell(template: string, values: TemplateValues): ShellScript {
  const env: Record<string, string> = {};
  const script = template.replace(PLACEHOLDER, (_, name: string, offset: number) => {
    const value = values.get(name) ?? '';
    if (PLAIN_WORD.test(value)) return value;
    const variable = `TASUKI_JOB_${name.replace('.', '_').toUpperCase()}`;
    env[variable] = value;
    const quoting = quotingAtEnd(template.slice(0, offset));
    if (quoting === 'double') return `\${${variable}}`;
    if (quoting === 'single') return `'"\${${variable}}"'`;
    if (quoting === 'none') return `"\${${variable}}"`;
    throw new TasukiError(
      'invalid_config',
      `{{${name}}} cannot hold this value inside a quoted here-document`,
      {
        hint: 'Take the quotes off the word after "<<".',
      },
    );
  });
  return { script, env };
}

/** Follows quotes, escapes, comments, parentheses and here-documents up to the end of the text. */
function quotingAtEnd(text: string): Quoting {
  const open: string[] = [];
  for (let at = 0; at < text.length; at++) {
    const [sign = '', inside] = [text[at], open.at(-1)];
    if (sign === inside) open.pop();
    else if (inside === "'" || inside === '\n') continue;
    else if (sign === '\\') at++;
    else if (sign === '`') open.push(sign);
    else if (sign === '(' && (inside !== '"' || text[at - 1] === '$')) open.push(')');
    else if (inside === '"') continue;
    else if (sign === '"' || sign === "'") open.push(sign);
    else if (sign === '#' && /[\s;]/.test(text[at - 1] ?? ' ')) open.push('\n');
    else if (sign === '<') {
      const document = documentAt(text.slice(at));
      if (typeof document === 'string') return document;
      at += document;
    }
  }
  return open.at(-1) === '"' ? 'double' : open.at(-1) === "'" ? 'single' : 'none';
}

/** The quoting inside a here-document that is still open, or else how much of the text to skip. */
function documentAt(text: string): Quoting | number {
  const { quote, word, restOfLine } = DOCUMENT_START.exec(text)?.groups ?? {};
  if (restOfLine === undefined) return 0;
  const end = text.search(new RegExp(`^\\t*${word}$`, 'm'));
  if (end >= 0) return end;
  return quote ? 'literal-document' : 'double';
}
