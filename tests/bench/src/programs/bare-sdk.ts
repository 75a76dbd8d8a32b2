// The baseline: streamed calls through the SDK, with no tools, sandbox, journal or logs.
import Anthropic from '@anthropic-ai/sdk';

const [calls = 0, concurrency = 0] = process.argv.slice(2).map(Number);
const client = new Anthropic();
const answers: string[] = [];
let next = 0;

async function work(): Promise<void> {
  for (let index = next++; index < calls; index = next++) {
    const { content } = await client.messages
      .stream({ model: 'mock', max_tokens: 1024, messages: [{ role: 'user', content: `call ${index}` }] })
      .finalMessage();
    answers[index] = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  }
}

await Promise.all(Array.from({ length: concurrency }, work));
console.log(JSON.stringify({ result: answers }));
