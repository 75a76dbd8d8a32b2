import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { findCheckout, listBlobs, pathMatcher } from '@tasuki/repo-integration';
import { isTasukiError } from '@tasuki/run-contracts';
import { parse as parseToml } from 'smol-toml';

const INSTALLED = /(?:^|\/)(?:node_modules|\.venv|venv|site-packages)\//;
/** A manifest in one of these is not a project of the repository's own. */
const ASIDE =
  /(?:^|\/)(?:\.[^/]+|_*(?:examples?|samples?|demos?|templates?|fixtures?|testdata|tests?|spec|e2e|vendor|third[-_]?party|external|docs?|fuzz|bench(?:es|marks?)?|dist|build|target)_*|[^/]*\{\{[^/]*)\//i;

/** A folder as a clean clone would have it: without the files that git ignores. */
export class Folder {
  /** From the repository's top, which is `.` */
  readonly path: string;
  readonly #top: string;
  readonly #all: ReadonlySet<string>;

  private constructor(top: string, all: ReadonlySet<string>, path: string) {
    this.#top = top;
    this.#all = all;
    this.path = path;
  }

  /** Outside a repository, only the top's own files are seen. */
  static async open(top: string, env: NodeJS.ProcessEnv): Promise<Folder> {
    const files = await findCheckout(top, env).then(
      async ({ checkout }) => [...(await listBlobs(checkout)).keys()],
      (error: unknown) => (isTasukiError(error) ? readdirSync(top) : Promise.reject(error)),
    );
    return new Folder(top, new Set(files.filter((path) => !INSTALLED.test(path)).toSorted()), '.');
  }

  get isTop(): boolean {
    return this.path === '.';
  }

  at(path: string): Folder {
    return new Folder(this.#top, this.#all, posix.join(this.path, path));
  }

  /** The way from here to the other. */
  to(other: Folder): string {
    return posix.relative(this.path, other.path) || '.';
  }

  holds(other: Folder): boolean {
    return other.path !== this.path && (this.isTop || other.path.startsWith(`${this.path}/`));
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.#all.has(posix.join(this.path, name)));
  }

  /** At any depth, as paths from here. */
  find(pattern: RegExp): string[] {
    const prefix = this.isTop ? '' : `${this.path}/`;
    return [...this.#all].flatMap((path) =>
      path.startsWith(prefix) && pattern.test(path.slice(prefix.length)) ? path.slice(prefix.length) : [],
    );
  }

  /** This folder and those below it that have such a manifest, but for examples, fixtures and their like. */
  projects(manifest: RegExp): Folder[] {
    const paths = this.find(manifest).filter((path) => !ASIDE.test(path));
    return [...new Set(paths.map((path) => posix.dirname(path)))].toSorted().map((path) => this.at(path));
  }

  /** The folders with such a manifest that a workspace's globs name. */
  members(globs: readonly string[], manifest: string): Folder[] {
    if (globs.length === 0) return [];
    const isMember = pathMatcher(globs.map((glob) => `${glob}/${manifest}`));
    const paths = this.find(/\//).filter((path) => path.endsWith(`/${manifest}`) && isMember(path));
    return paths.map((path) => this.at(posix.dirname(path)));
  }

  /** Empty if it cannot be read. */
  read(name: string): string {
    try {
      const text = this.has(name) ? readFileSync(join(this.#top, this.path, name), 'utf8') : '';
      return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
    } catch {
      return '';
    }
  }

  /** Empty if it is broken: the tool that owns the file says better what is wrong with it. */
  parse(name: string, parser: (text: string) => unknown = parseToml): unknown {
    try {
      return parser(this.read(name)) ?? {};
    } catch {
      return {};
    }
  }

  isExecutable(name: string): boolean {
    const stats = statSync(join(this.#top, this.path, name), { throwIfNoEntry: false });
    return ((stats?.mode ?? 0) & 0o100) !== 0;
  }
}

/** What lies at these keys of a parsed file. */
export function valueAt(data: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => tableOf(value)[key], data);
}

export function tableOf(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value !== null ? { ...value } : {};
}

export function stringsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}
