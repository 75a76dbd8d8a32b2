import { Client, Connection, NamespaceNotFoundError } from '@temporalio/client';
import { noServer, refusedBy, type ConnectionSettings } from '../connection-settings.ts';
import { grpcCodeOf, isServerOutage, outlast } from '../outages.ts';

const CONNECT_TIMEOUT_MS = 5_000;

/** The Temporal server, as a coordinator asks things of it. */
export class Server {
  readonly #settings: ConnectionSettings;
  readonly #client: Client;

  static async connect(settings: ConnectionSettings): Promise<Server> {
    // The SDK's own retries are off, so that an outage is seen at once and waited out in one place.
    const connection = Connection.lazy({
      ...settings.options,
      connectTimeout: CONNECT_TIMEOUT_MS,
      interceptors: [],
    });
    try {
      await connection.ensureConnected();
    } catch (cause) {
      await connection.close();
      throw noServer(settings, cause);
    }
    return new Server(settings, new Client({ connection, namespace: settings.namespace }));
  }

  private constructor(settings: ConnectionSettings, client: Client) {
    this.#settings = settings;
    this.#client = client;
  }

  get address(): string {
    return this.#settings.options.address;
  }

  /** Outlasts an outage. Throws `no_worker` for a fault of the server, and the SDK's own errors for the rest. */
  async ask<T>(request: (client: Client) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const client = this.#client;
    const once = (): Promise<T> =>
      signal ? client.withAbortSignal(signal, () => request(client)) : request(client);
    try {
      return await outlast(isServerOutage, once, signal);
    } catch (error) {
      signal?.throwIfAborted();
      throw this.#explain(error);
    }
  }

  /** One try, for a question that is asked again anyway. */
  askOnce<T>(request: (client: Client) => Promise<T>, timeoutMs: number): Promise<T> {
    return this.#client.withDeadline(Date.now() + timeoutMs, () => request(this.#client));
  }

  close(): Promise<void> {
    return this.#client.connection.close();
  }

  #explain(cause: unknown): unknown {
    if (isServerOutage(cause)) return noServer(this.#settings, cause);
    if (!(cause instanceof NamespaceNotFoundError) && grpcCodeOf(cause) === undefined) return cause;
    return refusedBy(this.#settings, cause);
  }
}
