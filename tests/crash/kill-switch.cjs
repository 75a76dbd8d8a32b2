// Preloaded into the runner. It counts a point before and after every program that the runner
// starts and every file that it puts in place, and kills the runner's group at the chosen one.
// CRASH_AT is its number, or a pattern for its name. CRASH_WITH is shell code to run instead of the kill.
const { ChildProcess, execSync } = require('node:child_process');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const path = require('node:path');

const { CRASH_POINTS, CRASH_AT, CRASH_WITH } = process.env;
process.env.CRASH_GROUP = String(process.pid);
delete process.env.NODE_OPTIONS;

function point(name) {
  if (CRASH_WITH && fs.existsSync(`${CRASH_POINTS}.fired`)) return;
  fs.appendFileSync(CRASH_POINTS, `${name.replace(/\s+/g, ' ').slice(0, 160)}\n`);
  const count = fs.readFileSync(CRASH_POINTS, 'utf8').split('\n').length - 1;
  if (!(/^\d+$/.test(CRASH_AT) ? count >= Number(CRASH_AT) : new RegExp(CRASH_AT).test(name))) return;
  fs.writeFileSync(`${CRASH_POINTS}.fired`, '');
  if (CRASH_WITH) execSync(CRASH_WITH);
  else process.kill(-process.pid, 'SIGKILL');
}

const { spawn } = Object.getOwnPropertyDescriptors(ChildProcess.prototype);
ChildProcess.prototype.spawn = function (options) {
  const name = options.args.join(' ');
  // The points inside a ref update are counted by a hook, which Tasuki's own git would not run.
  options.envPairs = options.envPairs.map((pair) =>
    pair.replace(
      /(?<=^GIT_CONFIG_PARAMETERS=.*)'(core\.hooksPath=\/dev\/null|hook\.reference-transaction\S*)' /g,
      '',
    ),
  );
  point(`before ${name}`);
  this.prependOnceListener('exit', () => point(`after ${name}`));
  return spawn.value.call(this, options);
};

const { renameSync } = fs;
fs.renameSync = (from, to) => {
  if (!path.basename(from).startsWith('.tasuki-draft-')) return renameSync(from, to);
  point(`before writing ${path.basename(to)}`);
  try {
    return renameSync(from, to);
  } finally {
    point(`after writing ${path.basename(to)}`);
  }
};
syncBuiltinESMExports();
