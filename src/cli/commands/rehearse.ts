import { accessSync, constants, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Command, Option } from 'commander';
import { z } from 'zod';
import { GATEWAY_NAMES } from '../../modules/payment/settings.js';
import { StartupError } from '../../platform/errors.js';
import { parsedBy, port } from '../arguments.js';
import { commandClock, commandSettings } from '../environment.js';
import { stopSignal } from '../lifetime.js';
import { answerText, toMarkdown } from '../rehearse/report.js';
import { countOf } from '../results.js';

interface Options {
  gateway: string;
  report?: string;
  json?: boolean;
  taxFree?: boolean;
  confirmAfter?: number;
  port: number;
  unattended?: boolean;
}

const seconds = parsedBy(z.coerce.number().int().min(1).max(86_400), 'from 1 to 86400 seconds');

export const rehearseCommand: Command = new Command('rehearse')
  .description('take test payments through a gateway, find out how it behaves, and write a report; refuses live keys')
  .addOption(new Option('--gateway <name>').choices(GATEWAY_NAMES).makeOptionMandatory())
  .option('--report <path>', 'where to write the report (default: rehearsal-<gateway>.md)')
  .option('--json', 'also print the report as JSON')
  .option('--tax-free', 'give each order a tax-free line, if your contract allows that')
  .option('--confirm-after <seconds>', 'how long the late confirm waits', seconds)
  .option('--port <port>', 'of the local page that opens the payment windows; 0 takes a free one', port, 0)
  .option('--unattended', 'let the sandbox pay, which it does by default when there is no terminal')
  .option('--no-unattended', 'wait for a person')
  .action(
    async ({
      gateway,
      report: path = `rehearsal-${gateway}.md`,
      json,
      taxFree = false,
      confirmAfter,
      ...rest
    }: Options) => {
      const settings = commandSettings();
      if (settings.PAYMENT_MODE === 'live') {
        throw new StartupError(
          'The rehearsal refuses live keys. Give it test keys, PAYMENT_MODE=test and a test database.',
        );
      }
      // A wrong path must not come to light only after somebody has made six payments.
      accessSync(dirname(path), constants.W_OK);
      const [{ startServer }, { rehearse }] = await Promise.all([
        import('../../app.js'),
        import('../rehearse/index.js'),
      ]);
      // On standard error under `--json`, so that the report can be piped.
      const say = json ? console.error : console.log;

      // An instance of its own is sure to have these keys, and needs no other to be running.
      const server = await startServer(
        { ...settings, HOST: '127.0.0.1', PORT: 0, ROLE: 'all' },
        { clock: commandClock() },
      );
      const rehearsal = {
        ...rest,
        gateway,
        taxFree,
        confirmAfterSeconds: confirmAfter,
        hasTerminal: process.stdin.isTTY === true,
      };
      const report = await rehearse(server, { ...rehearsal, signal: stopSignal(), say }).finally(() => server.close());

      say('');
      for (const { question, answer } of report.behaviours) say(`${question} ${answerText(answer)}`);
      if (json) console.log(JSON.stringify(report, null, 2));
      writeFileSync(path, toMarkdown(report));
      say(`\nThe rehearsal has ended. Failed: ${countOf(report.steps, 'failed')}. The report is in ${path}.`);
      if (!report.ok) process.exitCode = 1;
    },
  );
