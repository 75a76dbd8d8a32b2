import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { tempFolder, writeFiles, type FileTree } from '@tasuki/test-kit';
import type { Hosting } from './hosting.ts';

const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Dev',
  GIT_AUTHOR_EMAIL: 'dev@example.invalid',
  GIT_COMMITTER_NAME: 'Dev',
  GIT_COMMITTER_EMAIL: 'dev@example.invalid',
};

/** The clone in which `dev` works. Nothing here blocks, since a server may live in the test's own process. */
export class Desk {
  readonly #folder = tempFolder();

  /** Pushes the files as the first commit of `main`. */
  static async open(hosting: Hosting, files: FileTree, message = 'Start'): Promise<Desk> {
    const [desk, url] = [new Desk(), hosting.url.replace('//', `//dev:${hosting.tokenOf('dev')}@`)];
    await desk.git('init', '--quiet', '--initial-branch=main');
    await desk.git('remote', 'add', 'origin', `${url}/${hosting.path}.git`);
    await desk.#push('main', files, message);
    return desk;
  }

  async git(...args: string[]): Promise<string> {
    return (await promisify(execFile)('git', args, { cwd: this.#folder, env: ENV })).stdout.trimEnd();
  }

  /** Gives the new commit. */
  async push(
    branch: string,
    files: FileTree,
    { from = branch, message = 'Edit by hand' } = {},
  ): Promise<string> {
    await this.git('checkout', '--quiet', '--detach', await this.tip(from));
    return this.#push(branch, files, message);
  }

  async tip(branch: string): Promise<string> {
    await this.git('fetch', '--quiet', 'origin', `refs/heads/${branch}`);
    return this.git('rev-parse', 'FETCH_HEAD');
  }

  async read(branch: string, path: string): Promise<string> {
    return this.git('show', `${await this.tip(branch)}:${path}`);
  }

  async #push(branch: string, files: FileTree, message: string): Promise<string> {
    writeFiles(this.#folder, files);
    await this.git('add', '--all');
    await this.git('commit', '--quiet', '--allow-empty', '--message', message);
    await this.git('push', '--quiet', 'origin', `HEAD:refs/heads/${branch}`);
    return this.git('rev-parse', 'HEAD');
  }
}
