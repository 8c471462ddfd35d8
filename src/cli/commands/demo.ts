import { Command } from 'commander';
import { runUntilStopped } from '../lifetime.js';

export const demoCommand: Command = new Command('demo')
  .description('run MySQL, Redis, the sandbox gateway and the server, with data kept in TONGBO_HOME')
  .action(() =>
    runUntilStopped(async (lifetime) => {
      const { startDemo } = await import('../demo/demo.js');
      await startDemo(lifetime);
    }),
  );
