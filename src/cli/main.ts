#!/usr/bin/env node
import { Command } from 'commander';
import { describeError } from '../platform/errors.js';
import { auditCommand } from './commands/audit.js';
import { demoCommand } from './commands/demo.js';
import { doctorCommand } from './commands/doctor.js';
import { keyCommand } from './commands/key.js';
import { migrateCommand } from './commands/migrate.js';
import { operatorCommand } from './commands/operator.js';
import { reconcileCommand } from './commands/reconcile.js';
import { rehearseCommand } from './commands/rehearse.js';
import { resealCommand } from './commands/reseal.js';
import { sandboxCommand } from './commands/sandbox.js';
import { serveCommand } from './commands/serve.js';
import { unsubscribeCommand } from './commands/unsubscribe.js';
import { loadEnvironment } from './environment.js';
import { DESCRIPTION, VERSION } from './version.js';

/** A command imports the application inside its action, so that `--help` and mistakes are answered at once. */
const COMMANDS: Command[] = [
  // In the order of `tongbo --help`.
  demoCommand,
  migrateCommand,
  serveCommand,
  operatorCommand,
  keyCommand,
  doctorCommand,
  rehearseCommand,
  auditCommand,
  reconcileCommand,
  resealCommand,
  unsubscribeCommand,
  sandboxCommand,
];

const program = new Command('tongbo')
  .description(DESCRIPTION)
  .version(VERSION)
  .option('--demo', 'work on the database and the sandbox of the running demo')
  .addHelpText('after', '\nSettings come from the environment, then from a .env file in the current folder.')
  .hook('preSubcommand', (root, command) => loadEnvironment(command.name(), root.opts()));
for (const command of COMMANDS) program.addCommand(command.configureHelp({ showGlobalOptions: true }));

try {
  await program.parseAsync();
} catch (error) {
  console.error(process.env.LOG_LEVEL === 'debug' ? error : `tongbo: ${describeError(error)}`);
  process.exitCode = 1;
}
