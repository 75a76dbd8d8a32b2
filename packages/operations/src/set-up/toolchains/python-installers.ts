import { shellWord } from '@tasuki/run-system';
import { stringsOf, tableOf, valueAt, type Folder } from './folder.ts';

/** Steps that make `.venv` in the project's folder, with that folder's own code in it. */
export interface Installer {
  name: 'uv' | 'poetry' | 'python';
  program: string;
  steps: string[];
  /** Takes the names of more packages. */
  add: string;
}

const FOR_TESTS = /^(?:tests?|testing|dev|develop|development)$/;
const PIP = '.venv/bin/python -m pip install';

export function installerOf(folder: Folder): Installer {
  const project = folder.parse('pyproject.toml');
  if (folder.has('uv.lock')) return uv(folder, project);
  if (folder.has('poetry.lock') || valueAt(project, 'tool', 'poetry')) return poetry(folder, project);
  return valueAt(project, 'tool', 'uv') ? uv(folder, project) : pip(folder, project);
}

/** The files for the program and its tests, and not those for its docs or for production. */
export function requirementsOf(folder: Folder): string[] {
  return folder
    .find(/^(?:tests?\/)?(?:[\w-]*requirements[\w.-]*|requirements\/[\w-]+)\.txt$/)
    .filter((path) => /(?:^|\/)(?:requirements|base|common|local)\.txt$|test|dev/.test(path));
}

function uv(folder: Folder, project: unknown): Installer {
  const choice = valueAt(project, 'tool', 'uv', 'conflicts')
    ? [
        ...namesForTests(project, 'project', 'optional-dependencies').map((name) => `--extra ${name}`),
        ...namesForTests(project, 'dependency-groups').map((name) => `--group ${name}`),
      ]
    : ['--all-extras', '--all-groups'];
  const flags = [...(folder.has('uv.lock') ? ['--locked'] : []), '--all-packages', ...choice];
  const steps = [`UV_PROJECT_ENVIRONMENT=.venv uv sync ${flags.join(' ')}`];
  return { name: 'uv', program: 'uv', steps, add: 'uv pip install --python .venv' };
}

function poetry(folder: Folder, project: unknown): Installer {
  const settings = tableOf(valueAt(project, 'tool', 'poetry'));
  const optional = Object.keys(tableOf(settings.group)).filter(
    (name) => FOR_TESTS.test(name) && valueAt(settings.group, name, 'optional'),
  );
  const module = String(settings.name ?? valueAt(project, 'project', 'name'))
    .toLowerCase()
    .replace(/[-.]/g, '_');
  const isPackage =
    settings.packages !== undefined ||
    folder.find(/\.py$/).some((path) => path.replace(/^src\//, '').split(/[/.]/)[0] === module);
  const flags = [
    '--all-extras',
    ...optional.map((name) => `--with ${name}`),
    ...(isPackage ? [] : ['--no-root']),
  ];
  // Poetry would install into an environment that is active, and so point it at this folder.
  const apart =
    'env -u VIRTUAL_ENV -u CONDA_PREFIX POETRY_VIRTUALENVS_CREATE=1 POETRY_VIRTUALENVS_IN_PROJECT=1';
  return {
    name: 'poetry',
    program: 'poetry',
    steps: [`${apart} poetry install ${flags.join(' ')}`],
    add: PIP,
  };
}

function pip(folder: Folder, project: unknown): Installer {
  const legacy = folder.read('setup.py') + folder.read('setup.cfg');
  const extras = new Set([
    ...namesForTests(project, 'project', 'optional-dependencies'),
    ...(/extras_require[^]*/.exec(legacy)?.[0].match(/\b(?:tests?|testing|dev)(?=['"]?\s*[:=])/g) ?? []),
  ]);
  const groups = namesForTests(project, 'dependency-groups');
  const isPackage =
    valueAt(project, 'build-system') ?? (folder.has('setup.py') || valueAt(project, 'project'));
  const wanted = [
    ...requirementsOf(folder).map((path) => `-r ${path}`),
    ...groups.map((name) => `--group ${name}`),
    ...(isPackage ? [`-e ${extras.size > 0 ? shellWord(`.[${[...extras].join(',')}]`) : '.'}`] : []),
  ];
  const steps = [
    'python3 -m venv --clear .venv',
    ...(groups.length > 0 ? [`${PIP} 'pip>=25.1'`] : []),
    ...(wanted.length > 0 ? [`${PIP} ${wanted.join(' ')}`] : []),
  ];
  return { name: 'python', program: 'python3', steps, add: PIP };
}

/** Whether it runs from its source alone, with no package but pytest and no build. */
export function needsNoInstall(folder: Folder): boolean {
  const project = folder.parse('pyproject.toml');
  const own = tableOf(valueAt(project, 'project'));
  const lists = [own['optional-dependencies'], valueAt(project, 'dependency-groups')].flatMap((table) =>
    Object.values(tableOf(table)),
  );
  const needs = [
    ...[own.dependencies, ...lists].flatMap(stringsOf),
    ...requirementsOf(folder).flatMap((path) => folder.read(path).split('\n')),
  ];
  return (
    !folder.has('setup.py', 'Pipfile') &&
    !folder.read('setup.cfg').includes('[options') &&
    !['dynamic', 'scripts', 'entry-points'].some((key) => key in own) &&
    needs.every((line) => /^\s*(?:pytest(?![\w-])|#|$)/.test(line))
  );
}

function namesForTests(project: unknown, ...keys: string[]): string[] {
  return Object.keys(tableOf(valueAt(project, ...keys))).filter((name) => FOR_TESTS.test(name));
}
