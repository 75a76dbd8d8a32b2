import { Sandbox } from '@tasuki/workflow-sandbox';

/** The sandbox is opened first, so that its thread starts while the project and journal are read. */
export async function withSandbox<T>(work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const sandbox = new Sandbox();
  try {
    return await work(sandbox);
  } finally {
    await sandbox.close();
  }
}
