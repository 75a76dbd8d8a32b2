import { posix } from 'node:path';
import { shellWord } from '@tasuki/run-system';
import { stringsOf, valueAt, type Folder } from './folder.ts';
import { installerOf, needsNoInstall, requirementsOf } from './python-installers.ts';
import { hasPytest, isCheckoutInstalled, type Site } from './python-machine.ts';
import type { Toolchain } from './toolchain.ts';

const MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.(?:py|cfg)|requirements\.txt|pytest\.ini|manage\.py)$/;
const SETTINGS = ['pyproject.toml', 'setup.py', 'setup.cfg', 'tox.ini'];
const TEST_FILE = /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests)\.py$/;
const COMPILES = /\b(?:ext_modules|ext-modules|maturin|mesonpy|scikit[-_]build|cython|setuptools[-_]rust)/i;
const FORMATTERS = { ruff: 'ruff format', black: 'black .' };

/** The user's own environment may have the checkout installed, and its tests would then pass on any work. */
export function findPython(top: Folder, site: Site): Toolchain[] {
  const declared = top.projects(MANIFEST);
  const below = declared.filter((folder) => !folder.isTop);
  // A plain folder of scripts has tests, and no manifest.
  const hasLooseTests = top.find(/^(?:tests?\/)?(?:test_[^/]*|conftest)\.py$/).length > 0;
  const all = hasLooseTests ? [top, ...below] : declared;
  const taken = new Set(all.flatMap(membersOf).map(({ path }) => path));
  const isApart = (folder: Folder): boolean =>
    folder.has('pyproject.toml', 'setup.py', 'requirements.txt') || !all.some((other) => other.holds(folder));
  const projects = all.filter((folder) => !taken.has(folder.path) && isApart(folder));
  return projects.flatMap((folder) => toolchainOf(folder, projects, site) ?? []);
}

function toolchainOf(folder: Folder, projects: readonly Folder[], site: Site): Toolchain | undefined {
  const members = membersOf(folder);
  const inner = [...members, ...projects.filter((other) => folder.holds(other))].map((one) => folder.to(one));
  const files = folder.find(TEST_FILE).filter((path) => !inner.some((other) => path.startsWith(`${other}/`)));
  const settings = [folder, ...members]
    .flatMap((one) => [...SETTINGS, ...requirementsOf(one)].map((name) => one.read(name)))
    .join('\n');
  const usesPytest =
    /\bpytest\b/.test(settings) || folder.has('pytest.ini', 'conftest.py', 'tests/conftest.py');
  const hasTests = files.length > 0 || (usesPytest && folder.isTop && inner.length === 0);
  const tested = members.filter((member) => member.find(TEST_FILE).length > 0);
  if (!hasTests && tested.length === 0) return undefined;

  const installer = installerOf(folder);
  const django = usesPytest ? undefined : folder.find(/^(?:[^/]+\/)?manage\.py$/)[0];
  const ignored = inner.map((path) => ` --ignore=${shellWord(path)}`).join('');
  const locks = ['uv.lock', 'poetry.lock'].filter((name) => folder.has(name));
  const manifests = [...SETTINGS, ...locks, ...requirementsOf(folder)];
  const compiles = COMPILES.test(settings);
  const found = { name: installer.name, folder, manifests };

  if (
    installer.name === 'python' &&
    !django &&
    !compiles &&
    needsNoInstall(folder) &&
    !isCheckoutInstalled(site)
  ) {
    const runner =
      (usesPytest ? undefined : unittestOf(folder, files)) ?? (hasPytest(site) && `pytest${ignored}`);
    const path = folder.find(/^src\/.*\.py$/).length > 0 ? '$PWD/src:$PWD' : '$PWD';
    if (runner)
      return { ...found, programs: [], tests: [{ command: `PYTHONPATH="${path}:$PYTHONPATH" ${runner}` }] };
  }

  const inVenv = (from: Folder, command: string): string =>
    `. ${shellWord(posix.join(from.to(folder), '.venv/bin/activate'))} && ${command}`;
  const runner = django
    ? `${django.includes('/') ? `cd ${shellWord(posix.dirname(django))} && ` : ''}python manage.py test --noinput`
    : `python -m pytest${ignored}`;
  // It may be named where it is not installed from, such as in the settings of tox.
  const isLocked = locks.some((name) => /^name = "pytest"$/m.test(folder.read(name)));
  const inputs = [
    '**/pyproject.toml',
    'setup.py',
    'setup.cfg',
    '**/*requirements*.txt',
    'requirements',
    ...locks,
  ];
  const formatter = Object.entries(FORMATTERS).find(([name]) => settings.includes(`[tool.${name}`))?.[1];
  return {
    ...found,
    programs: [installer.program],
    tests: [
      ...(hasTests ? [{ command: inVenv(folder, runner) }] : []),
      ...tested.map((member) => ({ within: folder.to(member), command: inVenv(member, 'python -m pytest') })),
    ],
    setup: {
      steps: [...installer.steps, ...(django || isLocked ? [] : [`${installer.add} pytest`])],
      inputs: compiles || copiesSource(folder) ? undefined : [...inputs, '.python-version'],
    },
    formatter: formatter && inVenv(folder, formatter),
  };
}

/** A dependency on a path is copied unless it is editable, and the copy would grow stale. */
function copiesSource(folder: Folder): boolean {
  return (
    /^source = \{ directory = /m.test(folder.read('uv.lock')) ||
    /^develop = false$/m.test(folder.read('poetry.lock')) ||
    requirementsOf(folder).some((path) => /^\./m.test(folder.read(path)))
  );
}

/** Its discovery passes over a folder that is no package, and over a test that is no class. */
function unittestOf(folder: Folder, files: readonly string[]): string | undefined {
  const [start = '.', ...others] = new Set(files.map((path) => posix.dirname(path)));
  const isFound = (path: string): boolean =>
    posix.basename(path).startsWith('test') &&
    /\bTestCase\b/.test(folder.read(path)) &&
    !/^def test/m.test(folder.read(path));
  return others.length === 0 && files.every(isFound)
    ? `python3 -m unittest discover -s ${shellWord(start)}`
    : undefined;
}

function membersOf(folder: Folder): Folder[] {
  const workspace = valueAt(folder.parse('pyproject.toml'), 'tool', 'uv', 'workspace');
  const members = stringsOf(valueAt(workspace, 'members'));
  const excluded = stringsOf(valueAt(workspace, 'exclude')).map((glob) => `!${glob}`);
  return members.length > 0 ? folder.members([...members, ...excluded], 'pyproject.toml') : [];
}
