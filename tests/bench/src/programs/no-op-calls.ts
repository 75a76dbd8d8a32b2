// Runs a workflow script with an agent that answers at once, and prints the report.
import { randomBytes } from 'node:crypto';
import { runWorkflow } from '@tasuki/workflow-runner';

const [scriptPath = '', calls, concurrency] = process.argv.slice(2);
const report = await runWorkflow(
  { scriptPath },
  {
    args: Number(calls),
    maxAgents: Number(calls),
    concurrency: Number(concurrency),
    runAgent: async () => ({
      status: 'answered',
      value: randomBytes(768).toString('base64'),
      agent: 'no-op',
      launches: 1,
      usage: { inputTokens: 0, outputTokens: 0, costUsd: 0 },
    }),
  },
);
console.log(JSON.stringify(report));
