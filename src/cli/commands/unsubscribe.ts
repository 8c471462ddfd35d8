import { Command } from 'commander';
import { withConfiguredApp } from '../environment.js';

export const unsubscribeCommand: Command = new Command('unsubscribe')
  .description('switch a receiver of events off for good, and drop what it has not been sent')
  .argument('<listener>', 'store-webhook or kafka')
  .action(async (listener: string) => {
    const dropped = await withConfiguredApp(async (app) => {
      const { Outbox } = await import('../../platform/outbox/outbox.js');
      return app.get(Outbox).unsubscribe(listener);
    });
    console.log(`${listener} is off until a server starts with its settings. Events dropped: ${dropped}.`);
  });
