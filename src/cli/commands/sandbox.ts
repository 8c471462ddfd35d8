import { Command } from 'commander';
import { z } from 'zod';
import { parsedBy, port } from '../arguments.js';
import { runUntilStopped } from '../lifetime.js';

interface Options {
  host: string;
  port: number;
  webhooks?: string;
  state?: string;
}

const httpUrl = parsedBy(z.url({ protocol: /^https?$/ }), 'an http(s) URL');

export const sandboxCommand: Command = new Command('sandbox')
  .description('run the local gateway alone, and print the settings that point a server at it')
  .option('--host <address>', 'where to listen; its control API has no authentication', '127.0.0.1')
  .option('--port <port>', '0 takes a free one', port, 4100)
  .option('--webhooks <url>', 'send webhooks to the Tongbo server at this URL', httpUrl)
  .option('--state <file>', 'keep its keys and payments in this file across restarts')
  .action(({ host, port, webhooks, state }: Options) =>
    runUntilStopped(async (lifetime) => {
      const { startSandbox } = await import('../../sandbox/index.js');
      const sandbox = lifetime.own(await startSandbox({ host, port, stateFile: state }));
      if (webhooks) await sandbox.control.setWebhookTarget({ baseUrl: webhooks, deliver: 'auto' });
      const settings = Object.entries(sandbox.env).map(([name, value]) => `${name}=${value}`);
      console.log(settings.join('\n'));
    }),
  );
