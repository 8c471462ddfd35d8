import { once } from 'node:events';
import { constants } from 'node:os';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
/** Under npm one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

export interface Lifetime {
  /** Aborted once a stop has been asked for. */
  signal: AbortSignal;
  /** Returns `resource`, and closes it at the end. What was opened last is closed first. */
  own<T extends { close(): Promise<unknown> }>(resource: T): T;
}

/** Runs `start`, waits for a stop signal, then closes what was opened. A later second signal exits at once. */
export async function runUntilStopped(start: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const signal = stopSignal();
  const resources: { close(): Promise<unknown> }[] = [];
  const failures: unknown[] = [];
  try {
    await start({
      signal,
      own(resource) {
        resources.unshift(resource);
        return resource;
      },
    });
    if (!signal.aborted) await once(signal, 'abort');
  } catch (error) {
    // A start that was interrupted has not failed.
    if (!signal.aborted) failures.push(error);
  }
  for (const resource of resources) await resource.close().catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

/** Aborted by the first stop signal. A later second one exits at once. */
export function stopSignal(): AbortSignal {
  const stop = new AbortController();
  let askedAt = Infinity;
  for (const name of STOP_SIGNALS) {
    process.on(name, () => {
      if (performance.now() - askedAt > ECHO_MS) process.exit(128 + constants.signals[name]);
      askedAt = Math.min(askedAt, performance.now());
      stop.abort();
    });
  }
  return stop.signal;
}
