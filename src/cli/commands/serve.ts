import { Command } from 'commander';
import { loadSettings } from '../../platform/settings.js';
import { runUntilStopped } from '../lifetime.js';

export const serveCommand: Command = new Command('serve')
  .description('run the server and its background work; SIGTERM lets work in progress finish')
  .action(() =>
    runUntilStopped(async (lifetime) => {
      const settings = loadSettings(process.env);
      const { startServer } = await import('../../app.js');
      lifetime.own(await startServer(settings));
    }),
  );
