import { onTestFinished } from 'vitest';
import { startModelMock, type ModelMock, type ModelMockOptions } from './model-mock.ts';

export { steer } from './model-mock.ts';
export type { Directive, MockRequest, ModelMockOptions } from './model-mock.ts';

export interface TestModelMock extends ModelMock {
  /** Points the `api` and `claude` agents at the mock, with a dummy key. */
  env: { ANTHROPIC_API_KEY: string; ANTHROPIC_BASE_URL: string };
}

/** A model mock that is closed when the current test ends. */
export async function modelMock(options?: ModelMockOptions): Promise<TestModelMock> {
  const mock = await startModelMock(options);
  onTestFinished(() => mock.close());
  return Object.assign(mock, { env: { ANTHROPIC_API_KEY: 'dummy-test-key', ANTHROPIC_BASE_URL: mock.url } });
}
