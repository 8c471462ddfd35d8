import type { Scheduler } from './time/scheduler.js';

/** What happened in a seed, line by line. Two runs of one seed give the same text. */
export class Trace {
  readonly lines: string[] = [];
  private readonly aliases = new Map<string, string>();
  private readonly start: number;

  constructor(private readonly scheduler: Scheduler) {
    this.start = scheduler.now;
  }

  add(text: string): void {
    const seconds = ((this.scheduler.now - this.start) / 1000).toFixed(3);
    this.lines.push(`${seconds.padStart(10)}  ${this.withAliases(text)}`);
  }

  /** Ids are random. Only their order bears on what happens, so each is shown as its number in order of appearance. */
  private withAliases(text: string): string {
    return text.replace(/sbx[0-9a-f]{12}/g, 'key-').replace(/0[0-9A-Z]{25}/g, (id) => {
      if (!this.aliases.has(id)) this.aliases.set(id, `#${this.aliases.size + 1}.`);
      return this.aliases.get(id)!;
    });
  }
}
