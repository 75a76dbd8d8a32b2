import { cleanEnvironment, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { openProject } from '../index.ts';

const open = (config: string) =>
  openProject(tempFolder({ '.tasuki/config.yaml': config }), cleanEnvironment());

test.for([
  ['repairs: 1', undefined],
  ['sandbox:', undefined],
  ['sandbox: true', undefined],
  ['sandbox: off', 'off'],
  ['sandbox: false', 'off'],
  [
    'sandbox:\n  network: a.example.com, localhost:5432\n  write: ~/out',
    { network: ['a.example.com', 'localhost:5432'], read: [], write: ['~/out'], env: [] },
  ],
] as const)('%j is read', async ([config, settings]) => {
  expect((await open(config)).pipeline.sandbox).toEqual(settings);
});

test.for([
  ['sandbox: of', 'sandbox cannot be "of"'],
  ['sandbox: { netwrok: [a.com] }', 'unknown key "netwrok" in sandbox'],
  ['sandbox: { network: ["https://a.com/b"] }', '"https://a.com/b" is not a host'],
  ['sandbox: { network: [localhost] }', '"localhost" needs a port'],
  ['sandbox: { write: [$HOME/out] }', '"$HOME/out" must be a plain path'],
  ['sandbox: { env: [KEY=1] }', 'must be a variable’s name alone'],
  ['agents: { claude: { sandbox: false } }', '"sandbox" is not for an agent that uses claude'],
] as const)('%j is refused', async ([config, message]) => {
  await expect(open(config)).rejects.toThrow(message);
});
