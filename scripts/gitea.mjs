// Starts a new, empty Gitea on SQLite and the loopback address, and removes it at the end.
// With a command, runs that against it. Without one, says how to reach it and stays until Ctrl-C.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const program = process.env.TASUKI_TEST_GITEA || 'gitea';
const command = process.argv.slice(2);
const interrupted = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));

if (spawnSync(program, ['--version']).error) {
  process.stderr.write(
    `There is no ${program}. Install it from conda-forge, and name it in TASUKI_TEST_GITEA.\n`,
  );
  process.exit(command.length > 0 ? await run({}) : 1);
}

const home = mkdtempSync(join(tmpdir(), 'tasuki-gitea-'));
const env = { PATH: process.env.PATH, HOME: home, USER: userInfo().username, GITEA_WORK_DIR: home };
const gitea = (/** @type {string[]} */ ...args) =>
  execFileSync(program, args, { env, encoding: 'utf8' }).trim();
/** @type {import('node:child_process').ChildProcess | undefined} */
let server;
try {
  const port = await freePort();
  const [url, password] = [`http://127.0.0.1:${port}`, randomBytes(12).toString('hex')];
  writeConfig(port);
  gitea('migrate');
  const admin = ['--admin', '--username=root', '--email=root@example.invalid', `--password=${password}`];
  gitea('admin', 'user', 'create', ...admin, '--must-change-password=false');
  server = spawn(program, ['web'], { env, stdio: 'ignore', detached: true });
  await untilUp(url);
  if (command.length > 0)
    process.exitCode = await run({ TASUKI_TEST_GITEA_URL: url, TASUKI_TEST_GITEA_PASSWORD: password });
  else {
    process.stdout.write(
      `# Sign in as root.\nexport TASUKI_TEST_GITEA_URL=${url} TASUKI_TEST_GITEA_PASSWORD=${password}\n`,
    );
    await interrupted;
  }
} finally {
  if (server?.pid && server.exitCode === null) {
    process.kill(-server.pid, 'SIGKILL');
    await once(server, 'close');
  }
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}

/** @param {Record<string, string>} variables */
async function run(variables) {
  const child = spawn(command[0] ?? '', command.slice(1), {
    env: { ...process.env, ...variables },
    stdio: 'inherit',
  });
  void interrupted.then(() => child.kill());
  return (await once(child, 'close'))[0] ?? 1;
}

/** @param {number} port */
function writeConfig(port) {
  mkdirSync(join(home, 'custom/conf'), { recursive: true });
  writeFileSync(
    join(home, 'custom/conf/app.ini'),
    `I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[queue]
TYPE = channel
[cron.update_checker]
ENABLED = false
[log]
LEVEL = error
`,
  );
}

/** @param {string} url */
async function untilUp(url) {
  for (let tries = 0; tries < 600 && server?.exitCode === null; tries++) {
    if ((await fetch(`${url}/api/v1/version`).catch(() => undefined))?.ok) return;
    await sleep(100);
  }
  throw new Error(`Gitea did not start on ${url}`);
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (probe.address());
  await once(probe.close(), 'close');
  return port;
}
