import { messageOf } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import type { StoredEvent } from '@tasuki/run-store';
import { oneLine } from '../render/text.ts';
import type { Session } from '../session.ts';
import type { RunTrace } from './run-trace.ts';
import type { Watcher } from './watcher.ts';

/** By OpenTelemetry's standard variables. */
export function wantsTelemetry(env: NodeJS.ProcessEnv): boolean {
  if (env.OTEL_SDK_DISABLED?.toLowerCase() === 'true') return false;
  if (env.OTEL_TRACES_EXPORTER) return env.OTEL_TRACES_EXPORTER.split(/\s*,\s*/).includes('otlp');
  return Boolean(env.OTEL_EXPORTER_OTLP_ENDPOINT || env.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT);
}

/** Sends the run as a trace. The run does not wait for the SDK to load, and no fault of it is the run's. */
export function telemetryWatcher({ tell }: Session, project: Project): Watcher {
  let tracing: Promise<RunTrace | undefined> | undefined;
  const giveUp = (error: unknown): undefined => {
    tell(`note: the trace was not sent to OpenTelemetry: ${oneLine(messageOf(error))}`);
  };
  const begin = async (first: StoredEvent): Promise<RunTrace> =>
    (await import('./run-trace.ts')).RunTrace.begin(project, first);
  return {
    see: (event) => {
      tracing ??= begin(event).catch(giveUp);
      void tracing.then((trace) => trace?.add(event)).catch(giveUp);
    },
    end: async () => {
      await (await tracing)?.end().catch(giveUp);
    },
  };
}
