import { Command, InvalidArgumentError } from 'commander';
import { z } from 'zod';
import { runUntilStopped } from '../lifetime.js';

interface Options {
  host: string;
  port: number;
  webhooks?: string;
  state?: string;
}

function parsedBy<T>(schema: z.ZodType<T>, expected: string): (text: string) => T {
  return (text) => {
    const parsed = schema.safeParse(text);
    if (!parsed.success) throw new InvalidArgumentError(`Expected ${expected}.`);
    return parsed.data;
  };
}

const port = parsedBy(z.coerce.number().int().min(0).max(65_535), 'a port from 0 to 65535');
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
