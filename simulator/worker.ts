/** A process that runs the seeds that `main.ts` sends it. */
import { simulate } from './simulate.js';

// Refusals are errors, and taking their stacks costs much. The replay of a failed seed has them.
Error.stackTraceLimit = 0;

process.on('message', (seed: number) => void simulate(seed).then((outcome) => process.send!(outcome)));
process.send!(null);
