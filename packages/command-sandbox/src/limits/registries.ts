import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { followLinks } from '@tasuki/run-system';
import { withLoopbackNames } from './hosts.ts';
import { ifPossible, placeOf, type User } from './user.ts';

export interface Registries {
  hosts: string[];
  /** The proxy that npm is set to use. */
  proxy?: string;
}

const PUBLIC = [
  'registry.npmjs.org registry.yarnpkg.com repo.yarnpkg.com jsr.io npm.jsr.io nodejs.org',
  'pypi.org files.pythonhosted.org',
  'index.crates.io static.crates.io',
  'proxy.golang.org sum.golang.org',
  'repo.maven.apache.org repo1.maven.org plugins.gradle.org plugins-artifacts.gradle.org services.gradle.org',
  'rubygems.org index.rubygems.org api.nuget.org repo.packagist.org',
].flatMap((line) => line.split(' '));
/** Go's proxy sends requests for large modules on to it. */
const GO_STORAGE = 'storage.googleapis.com';

const VARIABLE =
  /^(npm_config_.*registry|(yarn|corepack|bun)_\w*registry\w*|(pip|uv)_\w*(index|find_links)\w*|cargo_registries_\w+_index|goproxy|gosumdb)$/i;
/** What comes before a registry's address on its line. Nothing does in a list of several lines. */
const SETTING =
  /(registry|RegistryServer|index|index[-_]url|find[-_]links|GOPROXY|GOSUMDB)\W*$|^\W*(url|source|-i|-f)\W*$|<url>\s*$|^\s*$/;
const ADDRESS = /(?:sparse\+)?https?:\/\/[^\s"'<>,|\]]+/g;
const IN_HOME_OR_PROJECT = ['.npmrc', '.yarnrc', '.yarnrc.yml', '.cargo/config.toml', '.cargo/config'];
const IN_PROJECT = ['bunfig.toml', 'uv.toml', 'pyproject.toml', 'requirements.txt', 'Pipfile', 'Gemfile'];

/** The public registries, those that the user's tools are set to use, and `more`. */
export function findRegistries(user: User, more: readonly string[]): Registries {
  const { env, checkout } = user;
  const expand = (text: string): string => text.replace(/\$\{(\w+)\}/g, (_, name: string) => env[name] ?? '');
  const lines = settingsFiles(user).flatMap((file) =>
    expand(ifPossible(() => readFileSync(file, 'utf8')) ?? '').split(/\r?\n/),
  );
  const settings = [
    ...lines.filter((line) => !/^\s*[#;]/.test(line) && SETTING.test(line.split(ADDRESS)[0] ?? '')),
    ...Object.entries(env).flatMap(([name, value = '']) => (VARIABLE.test(name) ? value : [])),
  ];
  const named = settings.flatMap((text) => text.match(ADDRESS) ?? []).flatMap(hostOf);
  const forGo =
    existsSync(join(checkout, 'go.mod')) || existsSync(join(checkout, 'go.work')) ? [GO_STORAGE] : [];
  const proxy = lines
    .map((line) => /^\s*(?:https-)?proxy\s*=\s*"?(http[^\s"]+)/.exec(line)?.[1])
    .find(Boolean);
  return { hosts: [...new Set([...PUBLIC, ...forGo, ...named, ...more].flatMap(withLoopbackNames))], proxy };
}

function settingsFiles(user: User): string[] {
  const { env, home, checkout } = user;
  const [config, cargo] = [
    placeOf(user, 'XDG_CONFIG_HOME', '.config'),
    placeOf(user, 'CARGO_HOME', '.cargo'),
  ];
  const configs = [config, join(home, 'Library/Application Support'), '/etc'];
  const node = followLinks(user.findProgram('node') ?? process.execPath);
  return [
    placeOf(user, 'NPM_CONFIG_USERCONFIG', '.npmrc'),
    env.NPM_CONFIG_GLOBALCONFIG ?? join(dirname(node), '../etc/npmrc'),
    placeOf(user, 'PIP_CONFIG_FILE', '.pip/pip.conf'),
    ...configs.flatMap((folder) =>
      ['pip/pip.conf', 'pip.conf', 'npmrc', 'pnpm/rc', 'uv/uv.toml', 'go/env'].map((name) =>
        join(folder, name),
      ),
    ),
    ...['config.toml', 'config'].map((name) => join(cargo, name)),
    ...[...IN_HOME_OR_PROJECT, '.bunfig.toml', '.m2/settings.xml'].map((name) => join(home, name)),
    ...[...IN_HOME_OR_PROJECT, ...IN_PROJECT].map((name) => join(checkout, name)),
  ];
}

function hostOf(address: string): string[] {
  const url = URL.parse(address.replace('sparse+', ''));
  if (!url || url.hostname.includes('*')) return [];
  return [`${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`];
}
