// Usage: (run | pause | resume) STEPS LANES. The benchmark copies this beside LangGraph's packages.
// `pause` stops after the last step, since LangGraph replays only a run that has not ended.
import { randomBytes } from 'node:crypto';
import { Command, entrypoint, interrupt, task } from '@langchain/langgraph';
import { SqliteSaver } from '@langchain/langgraph-checkpoint-sqlite';

const [mode, steps, lanes] = process.argv.slice(2);
let live = 0;

const step = task('step', () => {
  live++;
  return randomBytes(768).toString('base64');
});

const checkpointer = SqliteSaver.fromConnString('checkpoints.db');
const workflow = entrypoint({ name: 'lanes', checkpointer }, async (count) => {
  let next = 0;
  let characters = 0;
  const lane = async () => {
    while (next < count) {
      const answer = await step(`call ${next++}`);
      characters += answer.length;
    }
  };
  await Promise.all(Array.from({ length: Number(lanes) }, lane));
  if (mode !== 'run') interrupt('pause');
  return characters;
});

const input = mode === 'resume' ? new Command({ resume: true }) : Number(steps);
const result = await workflow.invoke(input, { configurable: { thread_id: 'bench' }, durability: 'sync' });
console.log(JSON.stringify({ result, calls: { live } }));
