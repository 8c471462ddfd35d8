import { appendFileSync, closeSync, ftruncateSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** One line of JSON per change, written before the change is answered, so that a killed process loses nothing. */
export class StateFile<Entry> {
  private readonly descriptor: number;

  constructor(private readonly path: string) {
    mkdirSync(dirname(path), { recursive: true });
    this.descriptor = openSync(path, 'a+', 0o600);
  }

  read(): Entry[] {
    const bytes = readFileSync(this.path);
    const end = bytes.lastIndexOf('\n') + 1;
    const lines = bytes.toString('utf8', 0, end).split('\n').slice(0, -1);
    const entries = lines.map((line, index) => {
      try {
        return JSON.parse(line) as Entry;
      } catch (cause) {
        throw new Error(`Line ${index + 1} of the sandbox's state file ${this.path} is not JSON`, { cause });
      }
    });
    // An unfinished last line belongs to a change that was never answered.
    ftruncateSync(this.descriptor, end);
    return entries;
  }

  append(entry: Entry): void {
    appendFileSync(this.descriptor, `${JSON.stringify(entry)}\n`);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
