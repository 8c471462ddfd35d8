import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { loadSettings } from '../../settings.js';
import { runUntilStopped } from '../lifetime.js';

export const serveCommand: Command = new Command('serve')
  .description('run the server and its background work; SIGTERM lets work in progress finish')
  .action(() =>
    runUntilStopped(async (lifetime) => {
      const settings = loadSettings(process.env);
      // On a large machine V8 lets the heap grow to four times what is in use before it collects.
      setFlagsFromString('--heap-growing-percent=30');
      const { startServer } = await import('../../app.js');
      const { Log } = await import('../../platform/log.js');
      const log = lifetime.own(await startServer(settings)).app.get(Log);
      lifetime.signal.addEventListener('abort', () => log.info('draining'));
    }),
  );
