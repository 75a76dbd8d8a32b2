/** A call as its script saw it. `after` holds the answers that it truly depends on. */
export interface TracedCall {
  name: string;
  prompt: string;
  after: string[];
  /** The answer, or the prompt and a `!` if the call failed. */
  got: string;
}

export interface Shape {
  body: string;
  /** The result that wakes the script for a call is always one that the call depends on. */
  structured: boolean;
  /** How many tasks it lands, for which it needs a repository. */
  tasks?: number;
}

/** The calls that every shape makes, and that a scenario may edit or fail. */
export const CALL_NAMES = ['a0', 'a1', 'a2', 'b0', 'b1', 'b2', 'last'] as const;

export const SHAPES: Record<string, Shape> = {
  sequence: {
    structured: true,
    body: `let ends = [];
      for (const i of items) ends = [await call('b' + i, [await call('a' + i, ends)])];`,
  },
  pipeline: {
    structured: true,
    body: `const ends = await pipeline(items, (i) => call('a' + i, []), (a, i) => call('b' + i, [a]));`,
  },
  nested: {
    structured: true,
    body: `const ends = await pipeline(items,
      (i) => call('a' + i, []),
      (a, i) => parallel([0, 1].map((j) => () => call('vote' + i + j, [a], 'vote ' + j))),
      (votes, i) => call('b' + i, votes));`,
  },
  'same prompts': {
    structured: true,
    body: `const ends = await pipeline(items,
      (i) => call('a' + i, []),
      (a, i) => call('b' + i, [a], 'run the tests'),
      (b, i) => call('c' + i, [b], 'run the tests'));`,
  },
  'Promise.all': {
    structured: true,
    body: `const ends = await Promise.all(
      items.map(async (i) => call('b' + i, [await call('a' + i, [])], 'run the tests')));`,
  },
  // A task or a question gives the same result after any edit, and must not hide that edit from what follows.
  'sh, ask and task': {
    structured: true,
    tasks: 1,
    body: `const ends = await pipeline(items,
      (i) => call('a' + i, []),
      async (a, i) => {
        await (i === 0 ? task('land ' + a, { id: 'once' }) : ask('after ' + a + '?', { id: 'q' + i }));
        const { stdout: got } = await sh('echo >> count-' + i + '; printf s' + i + '-%s $(wc -l < count-' + i + ')');
        trace.push({ name: 'sh' + i, prompt: 'sh', after: [a], got });
        return call('b' + i, [got], 'run the tests');
      });
      await ask('all done?');`,
  },
  'hand-written pool': {
    structured: false,
    body: `const queue = [...items, 3, 4], ends = [];
      await Promise.all([0, 1].map(async () => {
        for (let i; (i = queue.shift()) !== undefined; ) ends[i] = await call('b' + i, [await call('a' + i, [])]);
      }));`,
  },
  'shared state': {
    structured: false,
    body: `const seen = [];
      const ends = await parallel(items.map((i) => async () => {
        seen.push(await call('a' + i, []));
        return call('b' + i, [...seen], 'go on with ' + i + ' from ' + seen);
      }));`,
  },
  race: {
    structured: false,
    body: `const runners = items.map((i) => call('a' + i, []));
      const winner = await Promise.race(runners);
      const second = await Promise.race(items.map((i) => call('b' + i, [winner], 'judge ' + i)));
      // Replay cannot see who won a race, so a call that depends on that must say so in its prompt.
      const ends = [await call('verdict', [second], 'announce ' + second), ...(await Promise.all(runners))];`,
  },
};

/** The label tells the agent what a call depends on. Replay never looks at labels. */
export function bodyOf({ body }: Shape, versions: Record<string, number>): string {
  return `const versions = ${JSON.stringify(versions)}, items = [0, 1, 2], trace = [];
    async function call(name, answers, text = name) {
      const prompt = text + (versions[name] ? ' v' + versions[name] : '');
      const after = answers.toSorted();
      const got = (await agent(prompt, { label: JSON.stringify({ name, after }) })) ?? prompt + '!';
      trace.push({ name, prompt, after, got });
      return got;
    }
    ${body}
    await call('last', ends);
    return trace;`;
}
