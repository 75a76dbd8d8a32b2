import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, specDojoProject, writeFiles, type SpecDojoSample } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { openProject } from '../../../test/open-project.ts';
import { GeneratedFiles } from '../../cycle/generated-files.ts';

const STRATEGY = `
track: web
scope: { catalogs: [{ id: shop:dct-web, path: /catalog/dct-web.yaml }] }
phase_sets:
  draft: [{ id: write, name: Write, task_suffix: 010, duration_days: 1 }]
  polish: [{ id: edit, name: Edit, task_suffix: 020, duration_days: 1 }]
default_phase_sets: [draft, { phase_set: polish, iterations: 2 }]
owner_rules: [{ local_ids: [guide, faq, logo], owner: DEV }]
phase_gates: [{ id: G-drafted, name: Drafted, after_phase_sets: [draft] }]
cross_deliverable_passes:
  - { id: align, name: Align, task_suffix: 015, duration_days: 1, owner: PM, after_gate: G-drafted, before_phase_set: polish, scope: { local_ids: [faq, guide] } }
group_milestones: [{ catalog_id: shop:dct-web, milestone: { id: M-site, name: Site } }]
initial_state:
  completed_deliverables:
    - { local_id: logo, completed_on: 2026-01-05, by: kim }
    - { local_id: faq, completed_on: 2026-01-06, by: kim, completed_through: write }
`;

async function open(sample: SpecDojoSample = {}) {
  const root = specDojoProject(sample);
  const project = await openProject(root, cleanEnvironment());
  const { schedule } = project;
  const brief = async () => {
    const work = (await schedule.readNodes())[0]!.task!;
    return work.brief!(work.resolve({}), {});
  };
  return { root, schedule, generated: GeneratedFiles.of(project), brief };
}

describe('building a track', () => {
  const documents = { guide: ['faq'], faq: ['logo'], logo: [] };

  test('phases are chained through gates and passes, and other milestones are kept', async () => {
    const { root, schedule, generated } = await open({
      documents,
      files: {
        'schedule/sch-strategy-web.yaml': STRATEGY,
        'schedule/sch-milestones.yaml':
          '# Ours\nmilestones:\n  - { id: M-party, name: Party, depends_on: [M-site] }\n',
      },
    });
    const { track, milestones } = await generated.writeTrack('web', { dryRun: true });
    writeFiles(root, {
      'schedule/sch-track-web.yaml': track.text,
      'schedule/sch-milestones.yaml': milestones!.text,
    });
    const nodes = await schedule.readNodes();

    expect(nodes.map(({ id, needs }) => [id, ...needs].join(' ').replaceAll('T-WEB-', ''))).toEqual([
      'G-drafted faq-010 guide-010',
      'M-party M-site',
      'M-site guide-020-I02',
      'align-015 G-drafted',
      'faq-010 logo-000',
      'faq-020-I01 faq-010 G-drafted align-015',
      'faq-020-I02 faq-020-I01',
      'guide-010 faq-010',
      'guide-020-I01 guide-010 G-drafted align-015',
      'guide-020-I02 guide-020-I01',
      'logo-000',
    ]);
    expect(nodes.filter(({ firstEvent }) => firstEvent).map(({ id }) => id)).toEqual([
      'T-WEB-faq-010',
      'T-WEB-logo-000',
    ]);
    expect(track.text).toContain('phase_suffix: "010"');
    expect(milestones!.text).toContain('# Ours');
    expect((await generated.writeTrack('web', { dryRun: true })).milestones).toBeUndefined();
  });

  test.for([
    [{ ...documents, news: [] }, 'no owner rule names "news"'],
    [{ ...documents, logo: ['guide'] }, 'cycle: guide → faq → logo → guide'],
  ] as const)('a catalog that cannot be scheduled is refused', async ([broken, message]) => {
    const { generated } = await open({
      documents: broken as never,
      files: { 'schedule/sch-strategy-web.yaml': STRATEGY },
    });
    await expect(generated.writeTrack('web', { dryRun: true })).rejects.toThrow(message);
  });
});

test('a later track starts after the working days between', async () => {
  const track = (id: string, date: string) =>
    `settings: { start_date: ${date} }\ntasks: [{ id: ${id}, name: x, duration_days: 1 }]\n`;
  const { schedule } = await open({
    files: {
      'schedule/sch-track-web.yaml': track('a', '2026-01-05'),
      'schedule/sch-track-app.yaml': track('b', '2026-01-13'),
      'schedule/sch-defaults.yaml': 'calendar: { holidays: [2026-01-06] }\n',
    },
  });
  expect((await schedule.readNodes()).map(({ earliestStart }) => earliestStart)).toEqual([0, 5]);
});

describe('plans', () => {
  const templates = 'docs/ja/specdojo/templates';

  test('the approach picks the project’s template, and a value that looks like a placeholder stays text', async () => {
    const { generated, brief } = await open({
      phase: { approach: 'freeform', description: 'Mind _TASK_ID_ and $&.' },
      files: {
        [`${templates}/xep-template.md`]: 'Not this one.',
        [`${templates}/xep-freeform-template.md`]:
          '_FRONTMATTER_\n\n_TASK_ID_: _PHASE_DESCRIPTION_ [[shop:faq|FAQ]] `[[shop:faq]]` [[gone]]\n\n_COMMON_CONVENTIONS_\n',
        [`${templates}/xep-common-conventions-template.md`]: '- Be brief.\n- Follow _SCHEMA_REF_.\n',
      },
    });
    await generated.writeIndex();
    const { prompt, paths, documents } = await brief();
    const [, head, body] = prompt.split('---\n');

    expect(body).toBe(
      '\nT-WEB-faq-010: Mind _TASK_ID_ and $&. docs/faq.md `[[shop:faq]]` [[gone]]\n\n- Be brief.\n',
    );
    expect(parse(head!).specdojo).toMatchObject({
      id: 'shop:xep-t-web-faq-010',
      approach: 'freeform',
      targets: ['shop:faq'],
    });
    expect(documents?.plan).toContain('[[shop:faq|FAQ]]');
    expect(paths).toEqual(['docs/faq.md']);
  });

  test('a review is graded first, unless its grade is fresh, and goes on if the grader fails', async () => {
    const script = 'tools/grade/run-per-document.sh';
    const { root, brief } = await open({
      phase: { mode: 'review' },
      files: { [script]: 'echo "$@" >>calls; exit 3\n' },
    });
    expect(await brief()).toMatchObject({
      paths: [],
      prompt: expect.stringContaining('outcome: failed\n- freshness: missing'),
    });

    const content_hash = hash('sha256', readFileSync(join(root, 'docs/faq.md')));
    writeFiles(root, {
      'execution/grade/results/shop.faq.yaml': JSON.stringify({ content_hash, findings: ['Too long.'] }),
    });
    expect((await brief()).prompt).toMatch(/outcome: skipped\n- freshness: fresh[^]*Too long\./);
    expect(readFileSync(join(root, 'calls'), 'utf8')).toMatch(
      /^--run-id review-shop-T-WEB-faq-010-\d{8}T\d{6}Z --project shop --target deliverable --path docs\/faq.md\n$/,
    );
  });
});

test('the index knows old and new frontmatter and translations, and names what it cannot use', async () => {
  const { generated } = await open({
    files: {
      'docs/en/guide.md': '---\nid: guide\n---\n',
      'docs/ja/guide.md': '---\r\nid: guide\r\n---\r\n',
      'docs/roles.yaml': 'id: "shop:roles" # Ours\n',
      'docs/generated/view.md': '---\nid: view\n---\n',
      'docs/torn.md': '---\nid: [\n---\n',
    },
  });
  const { text, warnings } = await generated.writeIndex();
  expect(JSON.parse(text)).toEqual({
    version: 1,
    entries: { guide: 'docs/ja/guide.md', 'shop:faq': 'docs/faq.md', 'shop:roles': 'docs/roles.yaml' },
    localized: { guide: { en: 'docs/en/guide.md', ja: 'docs/ja/guide.md' } },
  });
  expect(warnings).toEqual([expect.stringContaining('torn.md:')]);
});
