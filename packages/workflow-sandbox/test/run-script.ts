import { onTestFinished } from 'vitest';
import { parseScript, Sandbox } from '../src/index.ts';

export const META = "export const meta = { name: 'test', description: 'A test' };\n";

/** The body starts on line 2. */
export function script(body, name = 'test') {
  return parseScript(META.replace('test', name) + body, `${name}.js`);
}

export function openSandbox(limits) {
  const sandbox = new Sandbox(limits);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** Runs a body to its end. Agents echo their prompt, timers fire at once, and children come from `children`. */
export async function run(body, { args, children = {}, limits } = {}) {
  const sandbox = openSandbox(limits);
  const answer = ({ id, ref, prompt }) =>
    ref ? { id, child: script(children[ref.name], ref.name) } : { id, value: `echo:${prompt}` };
  let step = await sandbox.start(script(body), { args, budgetTotal: null });
  let requests = step.requests;
  while (step.state.status === 'waiting') {
    const calls = step.requests.filter((request) => 'id' in request);
    if (calls.length === 0) throw new Error('The script waits for nothing.');
    step = await sandbox.reply(calls.map(answer), 0);
    requests = requests.concat(step.requests);
  }
  const logs = requests.filter(({ kind }) => kind === 'log').map(({ message }) => message);
  return { ...step.state, requests, logs };
}

/** Evaluates expressions in one script. One that throws gives the name of what it threw. */
export async function evaluate(expressions) {
  const attempts = expressions.map((code) => `await (async () => (${code}))().catch((e) => e.name)`);
  // Under a `try`, clock calls get past the parser.
  const { value, problem } = await run(`try { return [${attempts.join(',\n')}] } finally {}`);
  if (problem) throw new Error(problem.message);
  return Object.fromEntries(expressions.map((code, index) => [code, value[index]]));
}
