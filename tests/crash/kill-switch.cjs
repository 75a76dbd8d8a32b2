// Preloaded into the runner. It counts a point before and after every program that the runner
// starts and every file that it puts in place, and kills the runner's group at the chosen one.
const { ChildProcess } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const { CRASH_POINTS, CRASH_AT } = process.env;
process.env.CRASH_GROUP = String(process.pid);
delete process.env.NODE_OPTIONS;

function point(name) {
  fs.appendFileSync(CRASH_POINTS, `${name.replace(/\s+/g, ' ').slice(0, 160)}\n`);
  const count = fs.readFileSync(CRASH_POINTS, 'utf8').split('\n').length - 1;
  if (count < Number(CRASH_AT)) return;
  fs.writeFileSync(`${CRASH_POINTS}.fired`, '');
  process.kill(-process.pid, 'SIGKILL');
}

const { spawn } = Object.getOwnPropertyDescriptors(ChildProcess.prototype);
ChildProcess.prototype.spawn = function (options) {
  const name = options.args.join(' ');
  point(`before ${name}`);
  this.prependOnceListener('exit', () => point(`after ${name}`));
  return spawn.value.call(this, options);
};

const { rename } = fs;
fs.rename = (from, to, done) => {
  point(`before writing ${path.basename(to)}`);
  rename(from, to, (error) => {
    point(`after writing ${path.basename(to)}`);
    done(error);
  });
};
