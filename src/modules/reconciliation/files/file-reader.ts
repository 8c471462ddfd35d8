import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { FileHandle } from 'node:fs/promises';
import { setPriority, totalmem } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Injectable } from '@nestjs/common';
import { invariant, Refusal } from '../../../platform/errors.js';
import { Settings } from '../../../platform/settings.js';
import type { Movement } from '../matching/matching.js';
import type { Expectation } from './export-file.js';
import type { Layout } from './layouts.js';
import { LIMITS, MIB, tooLarge } from './limits.js';

const PAGE_SIZE = 2000;
const MOST_MEMORY_BY_DEFAULT = 4096 * MIB;
/** Below the server's, so that a checkout gets the processor first. */
const PRIORITY = 5;

export interface Task {
  layouts: Layout[];
  from: number;
  until: number;
  memoryBytes: number;
}

/** One line of the reader's output. The last one has the notes or the refusal. */
export type Line =
  | { movement: Omit<Movement, 'at'>; at: number }
  | { notes: string[] }
  | { refusal: ConstructorParameters<typeof Refusal> };

const beside = (path: string): URL => new URL(path, import.meta.url);
/** In a checkout, the program is TypeScript and needs the loader. */
const PROGRAM = import.meta.url.endsWith('.ts')
  ? ['--import', beside('../../../../scripts/typescript.js').href, fileURLToPath(beside('reader-process.ts'))]
  : [fileURLToPath(beside('reader-process.js'))];

/** Reads each file in a process of its own, so that whatever a file does to its reader, the server goes on. */
@Injectable()
export class FileReader {
  private readonly memoryBytes: number;

  constructor(settings: Settings) {
    const machine = Math.min(totalmem(), process.constrainedMemory() || Infinity);
    this.memoryBytes = settings.FILE_READER_MEMORY_MB * MIB || Math.min(machine / 2, MOST_MEMORY_BY_DEFAULT);
  }

  /** The transactions, a page at a time. When they have all come, the notes on the file are added to `notes`. */
  async *read(file: FileHandle, { layouts, period }: Expectation, notes: string[]): AsyncGenerator<Movement[]> {
    const { memoryBytes } = this;
    const task: Task = { layouts, from: period.from.getTime(), until: period.until.getTime(), memoryBytes };
    const megabytes = Math.floor(memoryBytes / MIB);
    // The heap's limit lies below the whole, so that garbage is collected before the watchdog steps in.
    const options = [`--max-old-space-size=${Math.floor(megabytes * 0.85)}`, ...PROGRAM, JSON.stringify(task)];
    // The reader needs none of the server's secrets.
    const reader = spawn(process.execPath, options, { stdio: [file.fd, 'pipe', 'pipe'], env: {} });
    await once(reader, 'spawn');
    const ended = once(reader, 'close') as Promise<[number | null, NodeJS.Signals | null]>;
    let complaint = '';
    reader.stderr?.on('data', (chunk: Buffer) => (complaint = (complaint + chunk.toString()).slice(0, 2000)));
    try {
      invariant(reader.stdout && reader.pid, 'the reader has started');
      lowerPriority(reader.pid);
      let page: Movement[] = [];
      for await (const text of createInterface({ input: reader.stdout })) {
        const line = parseLine(text);
        if (!line) break;
        if ('refusal' in line) throw new Refusal(...line.refusal);
        if ('notes' in line) {
          notes.push(...line.notes);
          if (page.length > 0) yield page;
          return;
        }
        if (page.push({ ...line.movement, at: new Date(line.at) }) < PAGE_SIZE) continue;
        yield page;
        page = [];
      }
      const [code, signal] = await ended;
      if (signal === 'SIGALRM') throw tooLarge(`Reading the file takes more than ${LIMITS.processorSeconds} seconds.`);
      if (signal === 'SIGKILL' || complaint.includes('out of memory')) {
        throw tooLarge(`Reading the file takes more than ${megabytes} MB of memory. CSV needs far less than xlsx.`);
      }
      throw new Error(`The file reader ended with ${signal ?? code}: ${complaint}`);
    } finally {
      reader.kill('SIGKILL');
      reader.stdout?.destroy();
      await ended;
    }
  }
}

/** Null for half a line, which a reader leaves when it is killed. */
function parseLine(text: string): Line | null {
  try {
    return JSON.parse(text) as Line;
  } catch {
    return null;
  }
}

function lowerPriority(pid: number): void {
  try {
    setPriority(pid, PRIORITY);
  } catch {
    // The server itself runs at a lower priority than this, and the reader has inherited that.
  }
}
