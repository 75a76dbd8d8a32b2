import { messageOf, TasukiError } from '@tasuki/run-contracts';
import { loadClientConnectConfig, type ClientConnectConfig } from '@temporalio/envconfig';

export interface ConnectionSettings {
  options: ClientConnectConfig['connectionOptions'] & { address: string };
  namespace: string;
}

/** Reads Temporal's own variables and profile, as its other tools do. */
export function connectionSettings(env: NodeJS.ProcessEnv): ConnectionSettings {
  const variables = Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined);
  try {
    const { connectionOptions, namespace } = loadClientConnectConfig({
      overrideEnvVars: Object.fromEntries(variables),
    });
    return {
      options: { ...connectionOptions, address: connectionOptions.address || 'localhost:7233' },
      namespace: namespace || 'default',
    };
  } catch (cause) {
    throw new TasukiError('invalid_config', `Temporal’s settings cannot be read: ${messageOf(cause)}`, {
      hint: 'Look at the TEMPORAL_ variables, and at the profile and the files that they name.',
      cause,
    });
  }
}
