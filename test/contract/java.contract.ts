import { cp } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { expect, it } from '@jest/globals';
import { javaTools, run } from '../../chaos/support/tools.js';
import { useDemo } from './demo.js';

const demo = useDemo();

it('a Java client, just as openapi-generator writes it, pays and refunds an order', async () => {
  const { mvn, env } = await javaTools();
  const project = join(demo.folder, 'java');
  await cp('test/contract/java', project, { recursive: true });
  const build = ['-B', '-q', '-f', project, `-Dopenapi=${resolve('docs/openapi.json')}`, 'compile', 'exec:java'];

  const output = await run(mvn, build, { ...env, ...demo.env });

  expect(output.match(/(?<=> ).*/g)).toEqual([
    'Placed: PENDING_PAYMENT 30000',
    'Refused: 409 AMOUNT_MISMATCH',
    'Confirmed: PAID',
    'Refunded: DONE 15000',
    'Read again: PAID 15000',
    'Event: PaymentCanceledEvent',
    'Journal: 2 entries',
  ]);
}, 900_000);
