import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Child } from './child.js';

/** A server of our own, on loopback and behind a password. */
export interface PrivateService {
  readonly url: string;
  readonly pid: number;
  /** Ends the process and keeps its data. SIGKILL makes it a crash. */
  stop(how?: NodeJS.Signals): Promise<void>;
  /** Stops it if it runs, then starts it on the same port and data. */
  restart(): Promise<void>;
  /** Ends the process and removes its temporary files. */
  close(): Promise<void>;
}

interface Recipe {
  url: string;
  /** Resolves once the server answers. */
  start: () => Promise<Child>;
}

/** `prepare` gets a temporary folder that only this user can read, and that lasts until `close`. */
export async function startService(prepare: (scratch: string) => Promise<Recipe>): Promise<PrivateService> {
  const scratch = await mkdtemp(join(tmpdir(), 'tongbo-'));
  const removeScratch = (): Promise<void> => rm(scratch, { recursive: true, force: true });
  try {
    const { url, start } = await prepare(scratch);
    let child = await start();
    return {
      url,
      get pid() {
        return child.pid;
      },
      stop: (how) => child.stop(how),
      async restart() {
        await child.stop();
        child = await start();
      },
      async close() {
        await child.stop();
        await removeScratch();
      },
    };
  } catch (error) {
    await removeScratch();
    throw error;
  }
}
