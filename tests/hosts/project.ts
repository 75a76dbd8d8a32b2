import {
  cleanEnvironment,
  eventually,
  modelMock,
  runCli,
  tempRepository,
  type FileTree,
  type ModelMockOptions,
} from '@tasuki/test-kit';

export function script(body: string, name = 'sample'): string {
  return `export const meta = { name: '${name}', description: 'A sample' };\n${body}`;
}

/** A repository whose model is the mock. The prompt `hold` is not answered until `release` is called. */
export async function hostProject(files?: FileTree, reply?: ModelMockOptions['reply']) {
  let release = () => {};
  const released = new Promise<undefined>((resolve) => (release = () => resolve(undefined)));
  const mock = await modelMock({
    reply: (request) => (request.prompt === 'hold' ? released : reply?.(request)),
  });
  const place = { cwd: tempRepository(files), env: cleanEnvironment(mock.env) };
  const tasuki = (args: string[], input?: string) => runCli(args, { ...place, input });
  return {
    ...place,
    mock,
    release,
    tasuki,
    json: async (args: string[], input?: string) =>
      JSON.parse((await tasuki([...args, '--json'], input)).stdout),
    untilHeld: (count = 1) =>
      eventually(() => mock.prompts.filter((prompt) => prompt === 'hold').length >= count),
  };
}
