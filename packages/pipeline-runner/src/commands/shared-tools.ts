import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { listTracked, type Checkout } from '@tasuki/repo-integration';
import { followLinks, unlessMissing } from '@tasuki/run-system';
import type { CommandSite } from './command-site.ts';
import type { Variables } from './environment.ts';

/** A check's folder, and the user's checkout of that repository. The project's is the last. */
interface Top {
  repo: Checkout;
  top: string;
}

const PYTHON_MANIFESTS = ['*pyproject.toml', '*setup.py', '*setup.cfg'];
const hasPythonPackage = new WeakMap<Checkout, boolean>();

/** Keeps what the machine's tools share between folders from serving a check another tree's code. */
export async function variablesForSharedTools(
  { checkout, variables, settings }: CommandSite['pipeline'],
  tops: readonly Top[],
): Promise<Variables> {
  const [env, { top } = { top: '' }] = [{ ...checkout.env, ...variables }, tops.at(-1)];
  const changes: Variables = {};
  // Cargo goes by the times of files, so in a shared target folder it takes another tree's build for this one's.
  const cargoConfig = readCargoConfig(env);
  if (/^[^#\n]*\btarget-dir\s*=/m.test(cargoConfig)) changes.CARGO_TARGET_DIR = join(top, 'target');
  if (/^[^#\n]*\bbuild-dir\s*=/m.test(cargoConfig)) changes.CARGO_BUILD_BUILD_DIR = join(top, 'target');

  for (const { repo } of tops)
    if (!hasPythonPackage.has(repo))
      hasPythonPackage.set(repo, (await listTracked(repo, PYTHON_MANIFESTS)).length > 0);
  if (tops.some(({ repo }) => hasPythonPackage.get(repo))) {
    const folder = join(top, '.git', 'tasuki-python');
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    writeFileSync(join(folder, 'sitecustomize.py'), pythonRedirect(tops, settings.worktree.baseDir), {
      flag: 'wx',
    });
    changes.PYTHONPATH = [folder, env.PYTHONPATH].filter(Boolean).join(delimiter);
  }
  return changes;
}

function readCargoConfig({ HOME = '', CARGO_HOME = join(HOME, '.cargo') }: NodeJS.ProcessEnv): string {
  return ['config.toml', 'config']
    .map((name) => unlessMissing(() => readFileSync(join(CARGO_HOME, name), 'utf8')))
    .join('\n');
}

/**
 * After `pip install -e`, an interpreter imports the user's checkout, or another task's folder, from anywhere.
 * It may be any interpreter, behind any launcher, but each runs this module once it has read those installs.
 */
function pythonRedirect(tops: readonly Top[], baseDir: string): string {
  const checkouts = Object.fromEntries(tops.map(({ repo, top }) => [repo.cwd, top]));
  const byName = Object.fromEntries(tops.map(({ top }) => [basename(top), top]));
  return `import os, sys
from importlib import machinery, util

CHECKOUTS, BY_NAME = ${JSON.stringify(checkouts)}, ${JSON.stringify(byName)}
PROJECT, TASKS = ${JSON.stringify(tops.at(-1)?.top)}, ${JSON.stringify(followLinks(baseDir))}

def inside(top, path):
    return (path + os.sep).startswith(top + os.sep)

def moved(path):
    real = os.path.realpath(path)
    if "-packages" + os.sep in real + os.sep or any(inside(top, real) for top in BY_NAME.values()):
        return path
    top = next((top for top in CHECKOUTS if inside(top, real)), None)
    if inside(TASKS, real):
        top = TASKS
        for part in real[len(TASKS) + 1:].split(os.sep):
            top = os.path.join(top, part)
            if os.path.exists(os.path.join(top, ".git")):
                break
    if not top or any(inside(top, own) and inside(own, real) for own in (sys.prefix, sys.base_prefix)):
        return path
    return (CHECKOUTS.get(top) or BY_NAME.get(os.path.basename(top), PROJECT)) + real[len(top):]

class Redirected:
    def __init__(self, finder):
        self.finder = finder

    def __getattr__(self, name):
        return getattr(self.finder, name)

    def find_spec(self, name, path=None, target=None):
        spec = self.finder.find_spec(name, path, target)
        if not spec or not spec.has_location or moved(spec.origin) == spec.origin:
            return spec
        origin = moved(spec.origin)
        return util.spec_from_file_location(name, origin) if os.path.exists(origin) else None

here = os.path.dirname(__file__)
sys.path[:] = [moved(path) if os.path.isabs(path) else path for path in sys.path if path != here]
sys.meta_path[:] = [
    Redirected(finder) if hasattr(finder, "find_spec") and "editable" in finder.__module__ else finder
    for finder in sys.meta_path
]
# This module stands in front of the interpreter's own.
other = machinery.PathFinder.find_spec("sitecustomize")
if other:
    other.loader.exec_module(util.module_from_spec(other))
`;
}
