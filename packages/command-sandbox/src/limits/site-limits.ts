import { existsSync, mkdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import type { SandboxLimits, SandboxSettings } from '@tasuki/run-contracts';
import { findProjectRoots, followLinks, isInside, pathsAround } from '@tasuki/run-system';
import { findCaches, makeCaches } from './caches.ts';
import { credentialPaths } from './credentials.ts';
import { findRegistries, type Registries } from './registries.ts';
import { findSockets } from './sockets.ts';
import { ifPossible, type User } from './user.ts';

interface Site {
  checkout: string;
  readOnly?: readonly string[];
  settings: SandboxSettings;
  env?: NodeJS.ProcessEnv;
}

/** The limits of one project's commands. Nothing is looked at until a command needs it. */
export class SiteLimits implements User {
  readonly env: NodeJS.ProcessEnv;
  readonly home: string;
  readonly checkout: string;
  readonly #site: Site;
  #registries: Registries | undefined;

  constructor(site: Site) {
    this.#site = site;
    this.env = site.env ?? process.env;
    this.home = this.env.HOME || homedir();
    this.checkout = site.checkout;
  }

  /** Read once, and never from a task's folder, where an agent could name any host. */
  get registries(): Registries {
    return (this.#registries ??= findRegistries(this, this.#site.settings.network ?? []));
  }

  get temp(): string {
    const { TMPDIR: given = '' } = this.env;
    return followLinks(isAbsolute(given) && existsSync(given) ? given : '/tmp');
  }

  /** What the settings add to the writable paths. */
  get widened(): string[] {
    return this.#resolve(this.#site.settings.write);
  }

  findProgram(name: string): string | undefined {
    return (this.env.PATH ?? '')
      .split(delimiter)
      .filter((folder) => isAbsolute(folder) && !isInside(this.checkout, folder))
      .map((folder) => join(folder, name))
      .find((path) => existsSync(path));
  }

  /** Only what exists can be mounted. */
  makeFolders(): void {
    makeCaches(this);
    // A socket may be yet to come.
    for (const path of this.widened.filter((name) => !/\.sock(et)?$|\.s\.PGSQL/.test(name)))
      ifPossible(() => existsSync(path) || mkdirSync(path, { recursive: true }));
  }

  limitsFor(folders: readonly string[]): SandboxLimits {
    const [own, { widened }] = [folders.map((folder) => followLinks(resolve(folder))), this];
    const writable = [...own, ...widened];
    const temp = [...new Set([followLinks('/tmp'), this.temp])];
    const granted = [...widened, ...this.#resolve(this.#site.settings.read)];
    const isGranted = (socket: string): boolean =>
      [socket, dirname(socket)].some((path) => granted.includes(path)) ||
      own.some((top) => isInside(top, socket));
    return {
      writable,
      temp,
      caches: this.#resolve(findCaches(this)),
      readOnly: this.#readOnly(own).filter((path) => ![...writable, ...temp].includes(path)),
      hidden: [
        ...this.#resolve(credentialPaths(this, own).filter((path) => existsSync(path))).flatMap((path) =>
          pathsAround(path, [...granted, ...own, this.checkout]),
        ),
        ...findSockets(this.env).filter((socket) => !isGranted(socket)),
      ],
      hosts: this.registries.hosts,
    };
  }

  #readOnly(own: readonly string[]): string[] {
    const checkouts = [...new Set([this.checkout, findProjectRoots(this.checkout).main])];
    // These decide what runs outside the sandbox, so they are closed even to a command that works in the checkout.
    const settings = ['.git', '.tasuki/config.yaml', '.tasuki/config.yml'];
    // In a linked worktree, this file tells Tasuki's own git calls where their config is.
    const gitFiles = own
      .map((top) => join(top, '.git'))
      .filter((path) => ifPossible(() => statSync(path).isFile()));
    return this.#resolve([
      this.home,
      ...checkouts.flatMap((top) => [top, ...settings.map((name) => join(top, name))]),
      ...(this.#site.readOnly ?? []),
      ...gitFiles,
      ...own.flatMap(closedPartsOf),
    ]);
  }

  #resolve(paths: readonly string[] = []): string[] {
    const whole = paths.map((path) =>
      resolve(
        this.checkout,
        path.replace(/^~(?=\/|$)/, () => this.home),
      ),
    );
    return [...new Set(whole.flatMap((path) => ifPossible(() => followLinks(path)) ?? []))];
  }
}

/** A commit in a linked worktree writes to folders of the user's `.git`, but needs none of these in them. */
function closedPartsOf(folder: string): string[] {
  const inside = (...names: string[]): string[] => names.map((name) => join(folder, name));
  // These tell git where its config is.
  if (existsSync(join(folder, 'commondir'))) return inside('commondir', 'gitdir', 'config.worktree');
  const holdsRefs = basename(folder) === 'refs' && existsSync(join(folder, '../HEAD'));
  return holdsRefs ? inside('heads', 'tags', 'remotes') : [];
}
