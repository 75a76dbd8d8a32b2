import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

// Starts `git version` COUNT times, from a process that holds MEGABYTES of memory, all of which a fork must map.
const [count = 0, megabytes = 0] = process.argv.slice(2).map(Number);
const ballast = Buffer.alloc(Math.max(0, megabytes * 2 ** 20 - process.memoryUsage.rss()), 1);
for (let started = 0; started < count; started++) await promisify(execFile)('git', ['version']);
console.log(ballast.length);
