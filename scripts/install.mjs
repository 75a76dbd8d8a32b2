// Installs Tasuki's packages, which are in no registry, into the npm project in the current folder.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const CLONE = fileURLToPath(new URL('..', import.meta.url));
/** In the project, so that its manifest and lock file also hold on other machines. */
const VENDOR = 'vendor/tasuki';

const manifests = new Map(
  readdirSync(join(CLONE, 'packages'))
    .filter((name) => existsSync(join(CLONE, 'packages', name, 'package.json')))
    .map((name) => [name, readManifest(join(CLONE, 'packages', name))]),
);
const published = [...manifests.keys()].filter((name) => !manifests.get(name)?.private);

if (!existsSync('package.json') || resolve() === resolve(CLONE))
  refuse('Run this in your own project, in the folder of its package.json. `npm init -y` makes one.');

const asked = process.argv.slice(2).map((name) => name.replace(/^@tasuki\//, ''));
const unknown = asked.filter((name) => !published.includes(name));
// Packages of different builds do not work together, so those that the project has are packed again.
const { dependencies, devDependencies } = readManifest('.');
const installed = published.filter((name) => `@tasuki/${name}` in { ...dependencies, ...devDependencies });
const names = withSiblings([...asked, ...installed]);
if (unknown.length > 0 || names.length === 0) {
  const fault = unknown.length > 0 ? `There is no package ${unknown.join(' or ')}` : 'No package is named';
  refuse(`${fault}. Name some of: ${published.join(', ')}.`);
}

const temporal = names.includes('temporal-executor') ? ['--temporal'] : [];
run(CLONE, process.execPath, 'scripts/setup.mjs', ...temporal);
// Only pnpm turns `workspace:` and `catalog:` into versions.
const filters = names.map((name) => `--filter=@tasuki/${name}`);
run(CLONE, process.execPath, 'scripts/pnpm.mjs', ...filters, 'pack', '--out', resolve(VENDOR, '%s.tgz'));
run('.', 'npm', 'install', ...names.map((name) => `./${VENDOR}/tasuki-${name}.tgz`));

/**
 * npm would look in the registry for any sibling that is not installed with them.
 * @param {string[]} wanted
 */
function withSiblings(wanted) {
  const all = new Set(wanted);
  for (const name of all)
    for (const sibling of published)
      if (manifests.get(name)?.dependencies?.[`@tasuki/${sibling}`]) all.add(sibling);
  return [...all];
}

/**
 * @param {string} folder
 * @returns {{ private?: boolean, dependencies?: Record<string, string>, devDependencies?: Record<string, string> }}
 */
function readManifest(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/** @param {string} cwd @param {string} program @param {string[]} args */
function run(cwd, program, ...args) {
  const { status } = spawnSync(program, args, { cwd, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/** @param {string} message */
function refuse(message) {
  process.stderr.write(`${message}\n`);
  process.exit(2);
}
