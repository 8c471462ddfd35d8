import { Command } from 'commander';
import { commandSettings } from '../environment.js';

export const migrateCommand: Command = new Command('migrate')
  .description('create the database if it is missing, and apply the pending migrations')
  .action(async () => {
    const settings = commandSettings();
    const { migrate } = await import('../../app.js');
    for (const name of await migrate(settings)) console.log(`Applied ${name}`);
    console.log('The database is up to date.');
  });
