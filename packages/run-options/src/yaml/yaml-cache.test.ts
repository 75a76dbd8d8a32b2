import { existsSync, readdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import * as yaml from 'yaml';
import * as z from 'zod';
import { YamlCache } from './yaml-cache.ts';
import { parseYamlFile } from './yaml-file.ts';

const schema = z.object({ items: z.array(z.string()) });
const large = (last: string) => `items:\n${`  - ${'x'.repeat(1_000)}\n`.repeat(20)}  - ${last}\n`;
const placeOf = (runsDir: string) => ({ checkout: dirname(runsDir), runsDir });

function setUp() {
  const runsDir = join(tempFolder(), 'runs');
  const seen = { parses: 0 };
  const read = (text: string, cache = new YamlCache(placeOf(runsDir), { writes: true })) => {
    const source = { kind: 'list', file: '/list.yaml', text };
    return cache.read(source, () => {
      seen.parses++;
      return parseYamlFile(yaml, source, schema);
    });
  };
  return { runsDir, seen, read };
}

test('a later command parses a large file only when it has changed, or when a line is asked for', () => {
  const { read, seen } = setUp();
  const { value } = read(large('old'));
  const again = read(large('old'));
  const place = again.locate(['items', 7]);
  expect([again.value, place.file, seen.parses]).toEqual([value, '/list.yaml', 1]);
  expect({ ...place }).toEqual({ file: '/list.yaml', line: 9, column: 5 });
  expect(read(large('new')).value.items.at(-1)).toBe('new');
});

test('a small file is parsed once by each command, and leaves nothing on disk', () => {
  const { read, seen, runsDir } = setUp();
  const cache = new YamlCache(placeOf(runsDir), { writes: true });
  const values = ['a', 'a', 'b'].map((item) => read(`items: [${item}]`, cache).value.items[0]);
  expect([values, seen.parses, existsSync(runsDir)]).toEqual([['a', 'a', 'b'], 2, false]);
});

test('nothing is written unless that is asked for', () => {
  const { read, runsDir } = setUp();
  read(large('old'), new YamlCache(placeOf(runsDir), {}));
  expect(existsSync(runsDir)).toBe(false);
});

test('a torn cache is made again, and one that cannot be written is done without', () => {
  const { read, seen, runsDir } = setUp();
  const { value } = read(large('old'));
  const name = readdirSync(join(runsDir, 'cache')).find((entry) => entry.startsWith('list-'))!;
  truncateSync(join(runsDir, 'cache', name), 1_000);
  expect([read(large('old')).value, read(large('old')).value, seen.parses]).toEqual([value, value, 2]);

  const blocked = setUp();
  writeFileSync(blocked.runsDir, '');
  expect(blocked.read(large('old')).value).toEqual(value);
});
