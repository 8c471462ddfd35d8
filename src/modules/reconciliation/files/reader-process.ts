// The program that `FileReader` starts for each file. The file is its standard input, and its argument is a `Task`.
import { writeFileSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { Refusal } from '../../../platform/errors.js';
import { readExport } from './export-file.js';
import type { Line, Task } from './file-reader.js';
import { LIMITS } from './limits.js';

const [STDIN, STDOUT] = [0, 1];
const LINES_PER_WRITE = 500;

/**
 * Node's heap limit does not count Buffers, and a parser can keep the main thread busy for minutes. So a second
 * thread watches the memory and the processor time of the whole process.
 */
const WATCHDOG = `
  const { bytes, microseconds } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.memoryUsage.rss() > bytes) process.kill(process.pid, 'SIGKILL');
    if (process.cpuUsage().user > microseconds) process.kill(process.pid, 'SIGALRM');
  }, 20);`;

const { layouts, from, until, memoryBytes } = JSON.parse(process.argv[2] ?? '') as Task;
const workerData = { bytes: memoryBytes, microseconds: LIMITS.processorSeconds * 1e6 };
new Worker(WATCHDOG, { eval: true, execArgv: [], workerData }).unref();

const pending: string[] = [];

/** The write blocks while the server is behind, which keeps the parsers from running ahead and filling memory. */
function flush(): void {
  writeFileSync(STDOUT, pending.splice(0).join(''));
}

function send(line: Line): void {
  if (pending.push(`${JSON.stringify(line)}\n`) >= LINES_PER_WRITE) flush();
}

try {
  const period = { from: new Date(from), until: new Date(until) };
  const notes = await readExport(
    STDIN,
    { layouts, period },
    ({ at, ...movement }) => send({ movement, at: at.getTime() }),
    memoryBytes,
  );
  send({ notes });
} catch (error) {
  if (!(error instanceof Refusal)) throw error;
  send({ refusal: [error.kind, error.code, error.message, error.extra] });
}
flush();
