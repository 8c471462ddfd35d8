import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { lock } from 'proper-lockfile';
import { StartupError } from '../../platform/errors.js';

/** How long the lock of a demo that was killed stays in the way. */
const STALE_LOCK_MS = 5000;

/** Made on the first run and kept, so that a restart changes nothing for the demo's callers. */
export interface DemoSecrets {
  storeKey: string;
  encryptionKey: string;
  /** By name. */
  operators: Record<string, DemoOperator>;
}

export interface DemoOperator {
  id: string;
  name: string;
  password: string;
  token: string;
}

/** The folder in which the demo keeps its data and credentials. */
export class DemoHome {
  readonly folder: string = resolve(process.env.TONGBO_HOME || '.tongbo');
  readonly envFile: string = this.path('demo.env');
  private readonly secretsFile = this.path('secrets.json');
  private readonly runningFile = this.path('running.json');
  private readonly clockFile = this.path('clock.json');

  path(name: string): string {
    return join(this.folder, name);
  }

  /** Keeps a second demo out of this folder until `close`. */
  async claim(): Promise<{ close(): Promise<void> }> {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    const release = await lock(this.folder, {
      lockfilePath: this.path('demo.lock'),
      stale: STALE_LOCK_MS,
      retries: { retries: STALE_LOCK_MS / 1000 + 2, minTimeout: 1000, factor: 1 },
      // A laptop that slept has let the lock go stale, which is no reason to stop.
      onCompromised: () => {},
    }).catch((error: NodeJS.ErrnoException) => {
      if (error.code !== 'ELOCKED') throw error;
      throw new StartupError(`A demo is already running in ${this.folder}. Stop it, or set another TONGBO_HOME.`);
    });
    return {
      close: async () => {
        rmSync(this.runningFile, { force: true });
        await release();
      },
    };
  }

  secrets(): DemoSecrets {
    if (!existsSync(this.secretsFile)) {
      this.saveSecrets({
        storeKey: randomBytes(24).toString('hex'),
        encryptionKey: randomBytes(32).toString('base64'),
        operators: {},
      });
    }
    return readJson(this.secretsFile);
  }

  saveSecrets(secrets: DemoSecrets): void {
    writePrivately(this.secretsFile, JSON.stringify(secrets, null, 2));
  }

  /** How far the demo's clock has been moved ahead. It is kept, because the data is dated by it. */
  clockLeadMs(): number {
    return existsSync(this.clockFile) ? readJson<{ leadMs: number }>(this.clockFile).leadMs : 0;
  }

  saveClockLead(leadMs: number): void {
    writePrivately(this.clockFile, JSON.stringify({ leadMs }));
  }

  /** `forShell` goes to demo.env. Commands read `settings` from here, since a shell's copy would outlast their ports. */
  publish(forShell: Record<string, string>, settings: Record<string, string>): void {
    writePrivately(this.runningFile, JSON.stringify(settings, null, 2));
    const lines = Object.entries(forShell).map(([name, value]) => `export ${name}=${shellQuoted(value)}`);
    writePrivately(this.envFile, lines.join('\n'));
  }

  isRunningOn(databaseUrl: string | undefined): boolean {
    return existsSync(this.runningFile) && this.runningSettings().DATABASE_URL === databaseUrl;
  }

  runningSettings(): Record<string, string> {
    if (existsSync(this.runningFile)) return readJson(this.runningFile);
    throw new StartupError(`No demo is running in ${this.folder}. Start \`tongbo demo\`, or set TONGBO_HOME.`);
  }
}

export function shellQuoted(text: string): string {
  return /^[\w.:/-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

function readJson<T>(file: string): T {
  return JSON.parse(readFileSync(file, 'utf8')) as T;
}

/** By rename, so that whoever waits for the file never reads half of it. */
function writePrivately(file: string, text: string): void {
  writeFileSync(`${file}.new`, `${text}\n`, { mode: 0o600 });
  renameSync(`${file}.new`, file);
}
