import { join, resolve } from 'node:path';
import { expect, it } from '@jest/globals';
import { cached, run } from '../../chaos/support/tools.js';
import { useDemo } from './demo.js';

const VERSION = '4.32.5';
const CHECKS = [
  'not_a_server_error',
  'status_code_conformance',
  'content_type_conformance',
  'response_schema_conformance',
];
const EXAMPLES = '25';

/** The server would look up, and send events to, whatever address was made up for an endpoint. */
const LEFT_OUT = ['WebhookEndpoints_add', 'WebhookEndpoints_change'];

const demo = useDemo({ PUBLIC_REQUESTS_PER_MINUTE: '1000000' });

it.each([
  ['the storefront', '^/api/v1/(?!admin/)', 'STORE_API_KEY'],
  ['the operators', '^/(api/v1/admin/|metrics|health)', 'OPERATOR_TOKEN'],
])(
  'Schemathesis gets no 5xx and no answer outside its schema from the routes of %s',
  async (_, paths, secret) => {
    const python = await cached(`schemathesis-${VERSION}`, async (folder) => {
      await run('python3', ['-m', 'venv', folder]);
      await run(join(folder, 'bin/pip'), ['install', `schemathesis==${VERSION}`]);
    });
    const output = await run(
      join(python, 'bin/schemathesis'),
      [
        ...['run', resolve('docs/openapi.json'), '--url', demo.env.TONGBO_URL, '--include-path-regex', paths],
        ...['--header', `Authorization: Bearer ${demo.env[secret]}`, '--checks', CHECKS.join()],
        ...[
          '--max-examples',
          EXAMPLES,
          '--seed',
          '1',
          '--generation-database',
          'none',
          '--suppress-health-check',
          'all',
        ],
        ...LEFT_OUT.flatMap((id) => ['--exclude-operation-id', id]),
      ],
      {},
      demo.folder,
    );

    console.log(output.slice(output.lastIndexOf('SUMMARY')));
    expect(output).toMatch(/\d+ generated, \d+ passed/);
  },
  1_800_000,
);
