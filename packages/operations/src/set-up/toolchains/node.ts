import { posix } from 'node:path';
import { parse as parseYaml } from 'yaml';
import { stringsOf, tableOf, valueAt, type Folder } from './folder.ts';
import { managerOf, type NodeManager } from './node-managers.ts';
import { scriptsOf, testsOf } from './node-scripts.ts';
import type { Toolchain } from './toolchain.ts';

/** Install scripts that read no source file, apart from those that are among the inputs. */
const HARMLESS_STEP =
  /^(?:(?:npx|bunx|yarn|pnpm(?: exec)?) (?:-y )?)?(?:husky|patch-package|lefthook|simple-git-hooks|only-allow|is-ci|prisma generate|playwright install|git config|echo|true|exit|$)/;
const FORMATTERS = { prettier: 'prettier --write .', '@biomejs/biome': 'biome format --write .' };

export function findNode(top: Folder): Toolchain[] {
  const packages = top
    .projects(/(?:^|\/)package\.json$/)
    .map((folder) => ({ folder, members: membersOf(folder) }));
  const taken = new Set(packages.flatMap(({ members }) => members.map(({ path }) => path)));
  return (
    packages
      .filter(({ folder }) => !taken.has(folder.path))
      .map(({ folder, members }) => toolchainOf(folder, members))
      // The top's packages may serve another toolchain's tests, as a Rails application's do.
      .filter(({ folder, tests, setup }) => tests.length > 0 || (folder.isTop && setup))
  );
}

function toolchainOf(folder: Folder, members: readonly Folder[]): Toolchain {
  const manager = managerOf(folder, manifestOf(folder));
  const own = testsOf(manifestOf(folder), manager);
  const others = (own.coversMembers ? [] : members).map((member) => ({
    within: folder.to(member),
    ...testsOf(manifestOf(member), manager),
  }));
  const each = others.flatMap(({ within, commands }) => commands.map((command) => ({ command, within })));
  // One command for all also finds the members that are added later.
  const all = each.length > 0 && others.every(({ isPlain }) => isPlain) ? manager.testMembers : undefined;
  const tests = [...own.commands.map((command) => ({ command })), ...(all ? [{ command: all }] : each)];
  if (tests.length === 0 && manager.name === 'bun' && folder.find(/[._](?:test|spec)\.[jt]sx?$/).length > 0)
    tests.push({ command: 'bun test' });

  const formatter = Object.entries(FORMATTERS).find(([name]) => name in dependenciesOf(folder))?.[1];
  return {
    name: manager.name,
    folder,
    manifests: ['package.json', ...manager.locks],
    programs: [manager.name],
    tests,
    setup: setUpOf(folder, members, manager),
    formatter: formatter && manager.exec(formatter),
    notes: [...new Set([own, ...others].flatMap(({ notes }) => notes))],
  };
}

function setUpOf(folder: Folder, members: readonly Folder[], manager: NodeManager): Toolchain['setup'] {
  const isLocked = folder.has(...manager.locks);
  if (!isLocked && members.length === 0 && Object.keys(dependenciesOf(folder)).length === 0) return undefined;
  const steps = [manager.install[isLocked ? 'locked' : 'unlocked']];
  const packages = [folder, ...members];
  if (packages.some(buildsOnInstall)) return { steps };
  const inputs = [
    '**/package.json',
    ...manager.locks,
    '.npmrc',
    ...manager.settings,
    'patches',
    ...folder.find(/\.(?:patch|prisma)$/).filter((path) => !/^(?:\.yarn\/)?patches\//.test(path)),
    // Most managers copy these, and do not link them.
    ...packages.flatMap((one) =>
      Object.values(dependenciesOf(one)).flatMap((range) => {
        const path = /^file:(.+)/.exec(String(range))?.[1];
        return path ? posix.join(folder.to(one), path) : [];
      }),
    ),
  ];
  return { steps, inputs };
}

function buildsOnInstall(folder: Folder): boolean {
  const scripts = scriptsOf(manifestOf(folder));
  const steps = ['preinstall', 'install', 'postinstall', 'prepare'].flatMap(
    (name) => scripts[name]?.split(/[&|;]+/) ?? [],
  );
  return folder.has('binding.gyp') || steps.some((step) => !HARMLESS_STEP.test(step.trim()));
}

function membersOf(folder: Folder): Folder[] {
  const workspaces = valueAt(manifestOf(folder), 'workspaces');
  const lists = [
    valueAt(folder.parse('pnpm-workspace.yaml', parseYaml), 'packages'),
    workspaces,
    valueAt(workspaces, 'packages'),
  ];
  return folder.members(lists.flatMap(stringsOf), 'package.json');
}

function dependenciesOf(folder: Folder): Record<string, unknown> {
  const { dependencies, devDependencies, optionalDependencies } = tableOf(manifestOf(folder));
  return { ...tableOf(dependencies), ...tableOf(devDependencies), ...tableOf(optionalDependencies) };
}

function manifestOf(folder: Folder): unknown {
  return folder.parse('package.json', JSON.parse);
}
