import { existsSync, readFileSync } from 'node:fs';

// Highest first. A package imports only from rows below its own.
const rows = [
  ['apps/cli', 'apps/dashboard'],
  ['packages/exec-run'],
  ['packages/specdojo-compat'],
  ['packages/run-command'],
  ['packages/workflow-tool', 'packages/run-server', 'packages/temporal-executor'],
  ['packages/operations'],
  ['packages/specdojo'],
  ['packages/workflow-runner', 'packages/schedule-runner', 'packages/register-runner', 'packages/job-runner'],
  ['packages/pipeline-runner'],
  [
    'packages/run-options',
    'packages/run-store',
    'packages/repo-integration',
    'packages/workflow-sandbox',
    'packages/forge',
  ],
  ['packages/agent-runner', 'packages/command-sandbox'],
  ['packages/run-state-machine', 'packages/run-system'],
  ['packages/run-contracts'],
];

const testCode = ['\\.test\\.ts$', '^packages/[^/]+/test/', '^packages/test-kit/'];
const inside = (folders) => folders.map((folder) => `^${folder}/`);
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

// A sibling that is not a declared dependency does not resolve, so it is matched by name too.
const anyOf = (folders) => [
  ...inside(folders),
  ...folders.map((folder) => `^@tasuki/${folder.split('/')[1]}($|/)`),
];

// The command line, the page and the tool may name these packages' types, and call none of their code.
const behindOperations = [
  ...['workflow', 'schedule', 'register', 'job', 'pipeline'].map((name) => `packages/${name}-runner`),
  'packages/repo-integration',
];

const layerRules = rows.flatMap((row, depth) =>
  row.flatMap((folder) => {
    const above = rows.slice(0, depth).flat();
    const beside = row.filter((other) => other !== folder);
    const from = { path: inside([folder]) };
    return [
      ...(above.length > 0 ? [rule('no-upward-import', from, { path: anyOf(above) })] : []),
      ...(beside.length > 0 ? [rule('no-same-row-import', from, { path: anyOf(beside) })] : []),
    ];
  }),
);

// The optional package's dependencies are installed only on request. Until then the layer rules know them by name.
const OPTIONAL = 'packages/temporal-executor';
const { dependencies, devDependencies } = JSON.parse(readFileSync(`${OPTIONAL}/package.json`, 'utf8'));
const notInstalled = Object.keys({ ...dependencies, ...devDependencies })
  .filter((name) => !existsSync(`${OPTIONAL}/node_modules/${name}`))
  .map((name) => `^${name}($|/)`);

export default {
  forbidden: [
    ...layerRules,
    rule(
      'package-needs-a-row',
      { path: '^(packages|apps)/', pathNot: [...inside(rows.flat()), ...testCode] },
      {},
    ),
    rule('no-unresolvable', { pathNot: inside([OPTIONAL]) }, { couldNotResolve: true }),
    rule(
      'no-unresolvable',
      { path: inside([OPTIONAL]) },
      { couldNotResolve: true, ...(notInstalled.length > 0 && { pathNot: notInstalled }) },
    ),
    rule('no-circular', {}, { circular: true }),
    rule(
      'no-relative-across-packages',
      { path: '^((?:packages|apps)/[^/]+)/' },
      { dependencyTypes: ['local'], pathNot: '^$1/' },
    ),
    rule('test-kit-is-for-tests', { pathNot: testCode }, { path: anyOf(['packages/test-kit']) }),
    rule(
      'only-operations-knows-specdojo',
      {
        pathNot: [
          ...inside(['packages/operations', 'packages/specdojo', 'packages/specdojo-compat']),
          ...testCode,
        ],
      },
      { path: anyOf(['packages/specdojo']) },
    ),
    rule(
      'hosts-go-through-operations',
      {
        path: inside(['packages/run-command', 'packages/run-server', 'packages/workflow-tool']),
        pathNot: testCode,
      },
      { path: anyOf(behindOperations), dependencyTypesNot: ['type-only'] },
    ),
    rule(
      'only-run-command-knows-commander',
      { pathNot: inside(['packages/run-command', 'packages/specdojo-compat']) },
      { path: '(^|/)commander($|/)' },
    ),
    rule(
      'state-machine-is-pure',
      { path: '^packages/run-state-machine/', pathNot: testCode },
      { dependencyTypes: ['core'] },
    ),
  ],
  options: {
    // Without this, type-only imports go unseen.
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^(packages|apps)/[^/]+/(dist|bin|workflows)/' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['@tasuki/source', 'import', 'node', 'default'],
    },
  },
};
