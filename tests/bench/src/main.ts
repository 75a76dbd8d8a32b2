import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { apiCalls } from './api-calls.ts';
import type { Benchmark, Row } from './benchmark.ts';
import { tasks } from './tasks.ts';

const BENCHMARKS: Benchmark[] = [apiCalls, tasks];

const names = process.argv.slice(2);
const chosen = BENCHMARKS.filter(({ name }) => names.length === 0 || names.includes(name));
if (chosen.length < names.length) {
  console.error(`The benchmarks are: ${BENCHMARKS.map(({ name }) => name).join(', ')}`);
  process.exit(1);
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const benchmark of chosen) {
  const folder = mkdtempSync(join(tmpdir(), 'tasuki-bench-'));
  try {
    console.log(`\n${benchmark.name}: ${benchmark.description}`);
    show(await benchmark.run(folder));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function show(rows: [Row, ...Row[]]): void {
  const [baseline] = rows;
  const cells = rows.map((row) => [
    row.name,
    {
      'wall s': rounded(row.wallSeconds, 2),
      'CPU s': rounded(row.cpuSeconds, 2),
      'CPU ratio': rounded(row.cpuSeconds / baseline.cpuSeconds, 2),
      'peak MB': rounded(row.peakMegabytes, 0),
      'memory ratio': rounded(row.peakMegabytes / baseline.peakMegabytes, 2),
    },
  ]);
  console.table(Object.fromEntries(cells));
}

function rounded(figure: number, digits: number): number | string {
  return Number.isNaN(figure) ? 'not measured' : Number(figure.toFixed(digits));
}
