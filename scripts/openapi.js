// Writes the OpenAPI document, the client's types, and the gateways' labels for the console, which cannot import the
// server. With --check it fails when one of them is out of date.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import openapiTypes, { astToString } from 'openapi-typescript';
import { createApp, describeApp } from '../src/app.ts';
import { GATEWAYS } from '../src/modules/payment/settings.ts';
import { loadSettings } from '../src/settings.ts';

// The application is only assembled, so these are never used.
const app = await createApp(loadSettings({ DATABASE_URL: 'mysql://unused/unused', STORE_API_KEY: 'x'.repeat(32) }));
const json = JSON.stringify(describeApp(app), null, 2);
// A request may leave out a field that has a default.
const types = astToString(await openapiTypes(json, { defaultNonNullable: false }));
const labels = JSON.stringify(Object.fromEntries(GATEWAYS.map(({ name, label }) => [name, label])), null, 2);

const files = {
  'docs/openapi.json': `${json}\n`,
  'src/client/generated/api.ts': `// Generated from docs/openapi.json by \`npm run openapi\`.\n${types}`,
  'src/client/generated/gateways.ts': `// Generated from the gateways' descriptors by \`npm run openapi\`.\nexport const GATEWAY_LABELS = ${labels} as const;\n`,
};

for (const [file, text] of Object.entries(files)) {
  if (!process.argv.includes('--check')) {
    writeFileSync(file, text);
  } else if (!existsSync(file) || readFileSync(file, 'utf8') !== text) {
    console.error(`${file} is out of date. Run: npm run openapi`);
    process.exitCode = 1;
  }
}
