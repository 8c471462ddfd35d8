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
    const entries: Entry[] = [];
    let start = 0;
    // Line by line, because a million payments are more text than one string can hold.
    for (let end = bytes.indexOf('\n'); end >= 0; start = end + 1, end = bytes.indexOf('\n', start)) {
      try {
        entries.push(JSON.parse(bytes.toString('utf8', start, end)) as Entry);
      } catch (cause) {
        throw new Error(`Line ${entries.length + 1} of the sandbox's state file ${this.path} is not JSON`, { cause });
      }
    }
    // An unfinished last line belongs to a change that was never answered.
    ftruncateSync(this.descriptor, start);
    return entries;
  }

  append(entry: Entry): void {
    appendFileSync(this.descriptor, `${JSON.stringify(entry)}\n`);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
