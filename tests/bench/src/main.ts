import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { apiCalls } from './api-calls.ts';
import type { Benchmark, Row } from './benchmark.ts';

const BENCHMARKS: Benchmark[] = [apiCalls];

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
      'wall s': Number(row.wallSeconds.toFixed(2)),
      'CPU s': Number(row.cpuSeconds.toFixed(2)),
      'CPU ratio': Number((row.cpuSeconds / baseline.cpuSeconds).toFixed(2)),
      'peak MB': Math.round(row.peakMegabytes),
      'memory ratio': Number((row.peakMegabytes / baseline.peakMegabytes).toFixed(2)),
    },
  ]);
  console.table(Object.fromEntries(cells));
}
