import { cleanEnvironment, modelMock, runCli, startCli, tempRepository } from '@tasuki/test-kit';
import type { FileTree, ModelMockOptions } from '@tasuki/test-kit';

export function script(body: string, name = 'sample'): string {
  return `export const meta = { name: '${name}', description: 'A sample' };\n${body}\n`;
}

/** A script that asks `call 1` to `call N` side by side. */
export function fanOut(count: number): string {
  return script(
    `return parallel(Array.from({ length: ${count} }, (_, i) => () => agent('call ' + (i + 1))));`,
  );
}

export function runIdIn({ stderr }: { stderr: string }): string {
  return /\bwf_[0-9a-f-]+/.exec(stderr)?.[0] ?? 'no run id was shown';
}

/** A repository whose default agent is `api` on a mock, unless its config names another. */
export async function project(files: FileTree, reply?: ModelMockOptions['reply']) {
  const mock = await modelMock({ reply });
  const place = { cwd: tempRepository(files), env: cleanEnvironment(mock.env) };
  return {
    ...place,
    mock,
    tasuki: (...args: string[]) => runCli(args, place),
    start: (...args: string[]) => startCli(args, place),
    /** Parsing all of stdout shows that it holds one JSON value and nothing else. */
    json: async (...args: string[]) => {
      const { stdout, ...rest } = await runCli([...args, '--json'], place);
      return { ...rest, value: JSON.parse(stdout) };
    },
  };
}
