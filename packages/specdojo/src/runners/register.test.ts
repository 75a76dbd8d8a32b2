import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Register } from '@tasuki/register-runner';
import { openProject } from '../../test/open-project.ts';
import { specDojoProject } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { parse } from 'yaml';

const by = 'kim';

test('an item is a document, made from the project’s template', async () => {
  const root = specDojoProject({
    project: { run: { register_date_timezone: 'Pacific/Auckland' } },
    files: {
      'docs/ja/specdojo/templates/pjr-risk-template.md':
        '---\na: b\n---\n\n# _PJR-XXXX_ _RISK_TITLE_\n\n## What\n\n_TODO_: say\n\n## Plan\n',
    },
  });
  const register = new Register(await openProject(root, {}));
  const { files } = await register.add({
    type: 'risk',
    title: 'Rain',
    description: 'It may.',
    id: 'PJR-0001',
    by,
  });
  const { item } = await register.move('PJR-0001', { action: 'close', by, completed: '2026-01-05' });

  const [, head = '', body] = readFileSync(files[0]!, 'utf8').split('---\n');
  expect(parse(head).specdojo).toMatchObject({
    id: 'shop:pjr-0001-rain',
    status: 'ready',
    item_status: 'done',
  });
  expect(body).toBe('\n# PJR-0001 Rain\n\n## What\n\nIt may.\n\n## Plan\n');
  expect(item.completed).toBe('2026-01-05');
  expect(readFileSync(join(root, 'controls/generated/pm-risk-register.md'), 'utf8')).toContain(
    '(../project-register/pjr-0001-rain.md)',
  );
});
