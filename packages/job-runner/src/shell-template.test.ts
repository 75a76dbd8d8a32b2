import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { cleanEnvironment, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { fillShell } from './shell-template.ts';

const VALUES = ['2026-W10', '', `a  b'; touch x; "$(touch y)" \`touch z\` * \\ $HOME {{inputs.v}}\nEOF\n#`];

test.each([
  'printf %s {{inputs.v}}',
  'printf %s "{{ inputs.v }}"',
  "printf %s '{{inputs.v}}'",
  'printf %s "$(printf %s \'{{inputs.v}}\')"',
  'printf %s "`printf %s {{inputs.v}}`"',
  "# it's a comment\n: \"it's\" \\' ; printf %s {{inputs.v}}",
  'cat <<EOF | head -c -1\n{{inputs.v}}\nEOF',
  "cat >/dev/null <<'EOF'\nit's\nEOF\nprintf %s {{inputs.v}}",
])('a value stays text in %j', (template) => {
  const [cwd, base] = [tempFolder(), cleanEnvironment()];
  for (const value of VALUES) {
    const { script, env } = fillShell(template, new Map([['inputs.v', value]]));
    expect(
      execFileSync('/bin/sh', ['-euc', script], { cwd, env: { ...base, ...env }, encoding: 'utf8' }),
    ).toBe(value);
  }
  expect(readdirSync(cwd)).toEqual([]);
});

test('a value that a quoted here-document cannot hold is refused', () => {
  const template = "cat <<'EOF'\n{{inputs.v}} {{.Go}}\nEOF";
  expect(fillShell(template, new Map([['inputs.v', 'plain']])).script).toBe(
    "cat <<'EOF'\nplain {{.Go}}\nEOF",
  );
  expect(() => fillShell(template, new Map([['inputs.v', 'a b']]))).toThrow('inside a quoted here-document');
});
