import { hash } from 'node:crypto';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import type { SourceLocation } from '@tasuki/run-contracts';
import { makeIgnoredFolder, makeRunsDir } from '@tasuki/run-system';
import type { Project } from '../project/project.ts';
import type { YamlFile } from './yaml-file.ts';

export interface YamlSource {
  /** Names the schema that the file is read with. */
  kind: string;
  file: string;
  text: string;
}

/** Below this, parsing costs too little to be worth a file. */
const LARGE_TEXT = 4 * 1024;

/**
 * Spares parsing a text twice, since YAML takes a hundred times as long to read as its result. Results
 * are shared, so nobody may change them. Those of large files are also kept on disk, for later commands.
 */
export class YamlCache {
  readonly #place: Pick<Project, 'checkout' | 'runsDir'>;
  readonly #folder: string;
  readonly #writes: boolean;
  readonly #known = new Map<string, { text: string; result: YamlFile<unknown> }>();

  constructor(place: Pick<Project, 'checkout' | 'runsDir'>, { writes = false }: { writes?: boolean }) {
    this.#place = place;
    this.#folder = join(place.runsDir, 'cache');
    this.#writes = writes;
  }

  read<T>(source: YamlSource, parse: () => YamlFile<T>): YamlFile<T> {
    const { kind, file, text } = source;
    const name = `${kind}-${hash('sha256', file).slice(0, 16)}`;
    const known = this.#known.get(name);
    if (known?.text === text) return known.result as YamlFile<T>;
    const result = text.length < LARGE_TEXT ? parse() : this.#throughDisk(name, source, parse);
    this.#known.set(name, { text, result });
    return result;
  }

  #throughDisk<T>(name: string, { file, text }: YamlSource, parse: () => YamlFile<T>): YamlFile<T> {
    const path = join(this.#folder, name);
    // A result holds only for the code that made it, and any install or build changes this time.
    const key = `${statSync(import.meta.filename).ctimeMs} ${hash('sha256', text)}`;
    const stored = atBest(() => deserialize(readFileSync(path)) as { key: string; value: T });
    if (stored?.key === key) return unparsed(file, stored.value, parse);
    const result = parse();
    if (this.#writes) {
      atBest(() => {
        makeRunsDir(this.#place);
        makeIgnoredFolder(this.#folder);
        writeFileSync(path, serialize({ key, value: result.value }));
      });
    }
    return result;
  }
}

/** Lines are wanted only for the message of a fault, so the text is parsed only then. */
function unparsed<T>(file: string, value: T, parse: () => YamlFile<T>): YamlFile<T> {
  let parsed: YamlFile<T> | undefined;
  const whole = (): YamlFile<T> => (parsed ??= parse());
  return {
    value,
    keysOf: (path) => whole().keysOf(path),
    locate: (path): SourceLocation => ({
      file,
      get line() {
        return whole().locate(path).line;
      },
      get column() {
        return whole().locate(path).column;
      },
    }),
  };
}

/** A cache that is missing, torn or unwritable costs time and nothing else. */
function atBest<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
