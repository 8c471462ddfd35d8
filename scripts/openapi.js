// Writes the OpenAPI document, and the client's types from it. With --check it fails when either is out of date.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import openapiTypes, { astToString } from 'openapi-typescript';
import { createApp, describeApp } from '../src/app.ts';
import { loadSettings } from '../src/platform/settings.ts';

// The application is only assembled, so these are never used.
const app = await createApp(loadSettings({ DATABASE_URL: 'mysql://unused/unused', STORE_API_KEY: 'x'.repeat(32) }));
const json = JSON.stringify(describeApp(app), null, 2);
// A request may leave out a field that has a default.
const types = astToString(await openapiTypes(json, { defaultNonNullable: false }));

const files = {
  'docs/openapi.json': `${json}\n`,
  'src/client/generated/api.ts': `// Generated from docs/openapi.json by \`npm run openapi\`.\n${types}`,
};

for (const [file, text] of Object.entries(files)) {
  if (!process.argv.includes('--check')) {
    writeFileSync(file, text);
  } else if (!existsSync(file) || readFileSync(file, 'utf8') !== text) {
    console.error(`${file} is out of date. Run: npm run openapi`);
    process.exitCode = 1;
  }
}
