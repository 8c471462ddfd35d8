import { mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const DAY_MS = 86_400_000;

/** The time of every process that is started with `env`. */
export class SharedClock {
  private readonly folder = mkdtempSync(join(tmpdir(), 'tongbo-'));
  private readonly file = join(this.folder, 'skew');
  private skewMs = 0;

  readonly env = {
    NODE_OPTIONS: `--import ${new URL('./skewed-clock.js', import.meta.url).href}`,
    CHAOS_SKEW_FILE: this.file,
    CLOCK_SKEW_LIMIT_SECONDS: '0',
  };

  /** Starts at 09:00 in Seoul, so that the nightly jobs run at the same point of a test whenever it is run. */
  constructor() {
    this.skip(DAY_MS - (Date.now() % DAY_MS));
  }

  now(): Date {
    return new Date(Date.now() + this.skewMs);
  }

  /** In Seoul. */
  today(): string {
    return this.now().toLocaleDateString('sv', { timeZone: 'Asia/Seoul' });
  }

  skip(ms: number): void {
    this.skewMs += Math.max(ms, 0);
    writeFileSync(`${this.file}.new`, String(this.skewMs));
    renameSync(`${this.file}.new`, this.file);
  }

  close(): void {
    rmSync(this.folder, { recursive: true, force: true });
  }
}
