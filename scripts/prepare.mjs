// Builds the command when npm packs this repository, or installs it from a git URL.
import { execFileSync } from 'node:child_process';
import { lstatSync, mkdirSync, realpathSync, rmSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

const { env } = process;

// pnpm runs `prepare` too, as a part of the set-up below.
if (env.npm_execpath?.endsWith('npm-cli.js')) {
  if (env._PACOTE_NO_PREPARE_) undoInnerInstall();
  else build();
}

function build() {
  // Standard output belongs to npm, which prints the tarball's name there.
  execFileSync('npm', ['run', 'setup'], {
    stdio: ['ignore', 2, 2],
    env: { ...env, npm_config_global: 'false' },
  });
}

/**
 * npm goes over a git clone twice, and first installs the clone's dependencies. Under `-g` that links the
 * install's target to the clone, which npm is about to delete (npm/cli issues 4148 and 9406).
 * Dependencies that npm had put there are lost by then, which is why the manifest bundles them.
 */
function undoInnerInstall() {
  if (env.npm_config_global === 'true') {
    const target = join(env.npm_config_global_prefix ?? '', 'lib/node_modules', env.npm_package_name ?? '');
    const isLink = lstatSync(target, { throwIfNoEntry: false })?.isSymbolicLink();
    if (isLink && realpathSync(target) === process.cwd()) {
      unlinkSync(target);
      mkdirSync(target);
    }
  }
  rmSync('node_modules', { recursive: true, force: true });
}
